package io.dstream.transforms.internal.operator.asof;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.hash.SortKey;
import io.dstream.transforms.internal.function.window.Timeline;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import io.dstream.transforms.internal.operator.window.WindowFunction;
import io.dstream.transforms.internal.operator.window.WindowOperator;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Transform;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/** Appends to each row some columns of the nearest row in time of another table. */
final class AsOfStage implements ScanStage {
    private final AsOfSide left;
    private final AsOfSide right;
    private final Function<Request, Dstream> scanOfRight;
    private final List<Integer> taken;
    private final Projection output;
    private final AsOfDirection match;
    private final Timeline timeline;

    /**
     * The right table.
     *
     * @param schema its columns, of which the last are as many keys as the other table has, and the time
     * @param scan gives its rows
     * @param taken the positions of the columns that are appended
     */
    record Right(Schema schema, Function<Request, Dstream> scan, List<Integer> taken) {}

    /** Takes a left table whose last columns match those of the right one, and where the appended columns go. */
    AsOfStage(Schema input, Right table, int keyCount, Projection output, AsOfDirection match, Timeline timeline) {
        this.left = new AsOfSide(input, keyCount);
        this.right = new AsOfSide(Schema.of(table.schema().fields()), keyCount);
        this.scanOfRight = table.scan();
        this.taken = table.taken();
        this.output = output;
        this.match = match;
        this.timeline = timeline;
    }

    @Override
    public Schema schema() {
        return output.schema();
    }

    @Override
    public BitSet needs(BitSet wanted) {
        return ColumnNames.union(output.needs(wanted), left.keysAndTime());
    }

    @Override
    public Footprint footprint(BitSet wanted) {
        // The left columns may wait. The right table is sorted and, if it does not fit, so are the left keys and the
        // matches.
        int sorted = output.computedAmong(wanted).cardinality() + left.keyCount() + 1;
        return Footprint.ofBuffers(3 * (wanted.cardinality() + SortOperator.buffers(sorted)));
    }

    @Override
    public Dstream open(Dstream input, Request request) {
        BitSet wanted = output.computedAmong(request.columns());
        BitSet read = ColumnNames.union(new BitSet(), right.keysAndTime());
        wanted.stream().forEach(index -> read.set(taken.get(index)));
        Request ofRight = new Request(request.run(), read);

        Dstream sorted = new SortOperator(scanOfRight.apply(ofRight), SortKey.ascending(right.keysAndTime()), ofRight);
        WindowFunction nearest = new AsOfMatcher(left, right, sorted, taken, wanted, match, timeline);
        return new Transform(
                WindowOperator.stage(new int[0], List.of(nearest), output).open(input, request), schema()) {
            @Override
            protected void forget() {
                sorted.reset();
            }

            @Override
            protected void release() {
                try (sorted) {
                    super.release();
                }
            }
        };
    }
}

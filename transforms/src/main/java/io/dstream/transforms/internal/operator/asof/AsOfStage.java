package io.dstream.transforms.internal.operator.asof;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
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

/**
 * Appends to each row some columns of the nearest row in time of another table.
 *
 * @param taken the positions of the right columns that are appended
 * @param output where those go
 */
record AsOfStage(
        AsOfSide left,
        AsOfSide right,
        Function<Request, Dstream> scanOfRight,
        List<Integer> taken,
        Projection output,
        AsOfDirection match,
        Timeline timeline)
        implements ScanStage {
    List<Type> takenTypes() {
        return taken.stream()
                .map(position -> right.schema().field(position).type())
                .toList();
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
        WindowFunction nearest = new AsOfMatcher(this, sorted, wanted);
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

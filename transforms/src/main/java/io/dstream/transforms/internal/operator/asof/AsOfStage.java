package io.dstream.transforms.internal.operator.asof;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.internal.pipeline.StreamSequence;
import io.dstream.transforms.internal.function.window.Timeline;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import io.dstream.transforms.internal.operator.window.held.Lookahead;
import io.dstream.transforms.internal.operator.window.held.PackedRows;
import io.dstream.transforms.internal.operator.window.held.Replay;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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
        return Footprint.ofBuffers(Replay.buffers(wanted) + 3 * SortOperator.buffers(sorted));
    }

    @Override
    public Dstream open(Dstream input, Request request) {
        return MorselScan.of(schema(), new Matching(input, request), request.run());
    }

    /** Reads the right table, and only then knows how the left rows find their matches. */
    private final class Matching implements StreamSequence {
        private final Dstream input;
        private final Request request;
        private final Run run;
        private final MemoryReservation reservation;
        private @Nullable PackedRows rights;
        private @Nullable AsOfIndex index;
        private @Nullable Dstream matched;

        Matching(Dstream input, Request request) {
            this.input = input;
            this.request = request;
            this.run = request.run();
            this.reservation = MemoryBudget.of(run).newReservation();
        }

        @Override
        public @Nullable Dstream next() {
            if (matched != null) {
                free();
                return null;
            }
            BitSet wanted = output.computedAmong(request.columns());
            int[] positions = wanted.stream().map(taken::get).toArray();
            BitSet columns = ColumnNames.setOf(positions);
            Request ofRight = new Request(run, ColumnNames.union(columns, right.keysAndTime()));
            rights = PackedRows.of(scanOfRight.apply(ofRight), ofRight.columns(), run);
            index = AsOfIndex.of(rights, right, columns, reservation);
            if (index == null) {
                Lookahead merge = new AsOfMerge(AsOfStage.this, rights, positions, wanted);
                matched = Replay.stage(List.of(merge), output).open(input, request);
            } else {
                rights.close();
                matched = MorselScan.append(
                        input,
                        new RowOperator(
                                schema(),
                                () -> new AsOfProbe(AsOfStage.this, Objects.requireNonNull(index), wanted, run)),
                        run);
            }
            return matched;
        }

        private void free() {
            index = null;
            reservation.release();
            if (rights != null) {
                rights.close();
            }
        }

        @Override
        public void rewind() {
            (matched != null ? matched : input).reset();
            matched = null;
            free();
        }

        @Override
        public void close() {
            try {
                (matched != null ? matched : input).close();
            } finally {
                free();
            }
        }
    }
}

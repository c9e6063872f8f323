package io.dstream.transforms.internal.operator.union;

import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.StreamSequence;
import io.dstream.transforms.internal.operator.OtherTable;
import io.dstream.transforms.step.CombiningStep;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Appends the rows of other tables, matching columns by name. The result has no segments. */
public record StackStep(List<OtherTable> others) implements CombiningStep {
    public StackStep {
        if (others.isEmpty()) {
            throw new PlanException("stack needs at least one other table.");
        }
    }

    @Override
    public Stage combine(Schema input, Function<Source, Schema> columnsOf) {
        List<Schema> tables = new ArrayList<>(List.of(input));
        others.forEach(other -> tables.add(columnsOf.apply(other.source())));
        StackedColumns columns = new StackedColumns(tables);
        return ScanStage.of(
                columns.schema(),
                wanted -> columns.align(0, wanted).needs(),
                (stream, request) ->
                        MorselScan.of(columns.schema(), new StackedScans(stream, columns, request), request.run()));
    }

    @Override
    public String describe() {
        return others.stream().map(OtherTable::describe).collect(Collectors.joining(", ", "stack ", ""));
    }

    private final class StackedScans implements StreamSequence {
        private final StackedColumns columns;
        private final Request request;

        /** The input, and then the others. Each of those is dropped at its end, so that their buffers do not add up. */
        private final @Nullable Dstream[] scans;

        private int nextTable;

        StackedScans(Dstream input, StackedColumns columns, Request request) {
            this.columns = columns;
            this.request = request;
            this.scans = new Dstream[others.size() + 1];
            columns.noteMissing(request);
            scans[0] = fitted(0, input);
            try {
                // All start now, because the run can confirm guessed types only for scans that it knows of.
                startOthers();
            } catch (RuntimeException failure) {
                closeFrom(1);
                throw failure;
            }
        }

        private void startOthers() {
            for (int index = 1; index < scans.length; index++) {
                Request ofOther = new Request(
                        request.run(), columns.align(index, request.columns()).needs());
                scans[index] = fitted(index, others.get(index - 1).source().scan(ofOther));
            }
        }

        private Dstream fitted(int index, Dstream scan) {
            return MorselScan.append(scan, columns.align(index, request.columns()), request.run());
        }

        @Override
        public @Nullable Dstream next() {
            if (nextTable > 1) {
                Objects.requireNonNull(scans[nextTable - 1]).close();
                scans[nextTable - 1] = null;
            }
            return nextTable < scans.length ? scans[nextTable++] : null;
        }

        @Override
        public void rewind() {
            nextTable = 0;
            closeFrom(1);
            Objects.requireNonNull(scans[0]).reset();
            startOthers();
        }

        @Override
        public void close() {
            closeFrom(0);
        }

        private void closeFrom(int first) {
            Arrays.stream(scans, first, scans.length).filter(Objects::nonNull).forEach(Dstream::close);
        }
    }
}

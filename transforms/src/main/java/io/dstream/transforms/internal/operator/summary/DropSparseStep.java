package io.dstream.transforms.internal.operator.summary;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.operator.FilterStage;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.SurveyStep;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Drops the columns, and then the rows, in which more than a share of the values is null or NaN.
 *
 * @param columnShare the most that a column may miss; 1 keeps all, and saves a pass
 * @param rowShare the most that a row may miss, of the columns that stay
 */
public record DropSparseStep(double columnShare, double rowShare) implements SurveyStep {
    public DropSparseStep {
        for (double share : new double[] {columnShare, rowShare}) {
            if (!(share >= 0 && share <= 1)) {
                throw new PlanException("drop-sparse needs a share from 0 to 1, such as 0.2, not " + share + ".");
            }
        }
    }

    @Override
    public Step after(Source input) {
        return new ResolvedStep(columnShare == 1 ? List.of() : sparseColumns(input), rowShare);
    }

    private List<String> sparseColumns(Source input) {
        try (Dstream rows = Driver.scan(input)) {
            long[] missing = new long[rows.numVar()];
            Selection present = new Selection();
            while (rows.next()) {
                for (int position = 0; position < missing.length; position++) {
                    present.selectAll(rows.chunk().size());
                    present.removeMissing(rows.getPos(position));
                    missing[position] += rows.chunk().size() - present.size();
                }
            }
            List<String> sparse = IntStream.range(0, missing.length)
                    .filter(position -> (double) missing[position] / (double) rows.numObs() > columnShare)
                    .mapToObj(rows.names()::get)
                    .toList();
            if (sparse.size() == missing.length) {
                throw new DataException(Diagnostic.of(
                        "drop-sparse would drop every column. Allow a larger share with ",
                        Remedy.of("columns", "dropSparse(columnShare, rowShare)"),
                        "."));
            }
            return sparse;
        }
    }

    @Override
    public boolean readsInputTwice() {
        return columnShare < 1;
    }

    @Override
    public String describe() {
        return "drop columns that miss more than " + columnShare + " and rows that miss more than " + rowShare;
    }

    private record ResolvedStep(List<String> dropped, double rowShare) implements Step {
        @Override
        public Stage plan(Schema input) {
            Set<String> gone = Set.copyOf(dropped);
            int[] kept = IntStream.range(0, input.size())
                    .filter(position -> !gone.contains(input.names().get(position)))
                    .toArray();
            return Projection.keeping(input, kept)
                    .then(schema -> ScanStage.of(schema, wanted -> wanted, this::noted))
                    .then(this::filter);
        }

        private Dstream noted(Dstream rows, Request request) {
            if (!dropped.isEmpty()) {
                request.run()
                        .notice("drop-sparse dropped " + Messages.count(dropped.size(), "column") + ": "
                                + Messages.list(dropped) + ".");
            }
            return rows;
        }

        private ScanStage filter(Schema schema) {
            return rowShare == 1
                    ? ScanStage.of(schema, wanted -> wanted, (rows, request) -> rows)
                    : new FilterStage(schema, Request.allColumns(schema), this::newTest, Optional.empty());
        }

        private BiConsumer<Chunk, Selection> newTest() {
            Selection present = new Selection();
            return (chunk, rows) -> {
                int width = chunk.schema().size();
                int[] counts = new int[chunk.size()];
                for (int position = 0; position < width; position++) {
                    present.selectAll(chunk.size());
                    present.removeMissing(chunk.column(position));
                    for (int index = 0; index < present.size(); index++) {
                        counts[present.get(index)]++;
                    }
                }
                rows.keepIf(row -> (double) (width - counts[row]) / width <= rowShare);
            };
        }
    }
}

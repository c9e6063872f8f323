package io.dstream.transforms.internal.operator.summary;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Request;
import io.dstream.Run;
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
import java.util.function.Consumer;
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
        return new ResolvedStep(
                columnShare == 1 ? List.of() : Driver.run(input.settings(), run -> sparseColumns(input, run)),
                rowShare);
    }

    private List<String> sparseColumns(Source input, Run run) {
        run.expectResets();
        try (Dstream rows = input.scan(Request.all(input, run))) {
            List<MissingShare> missing = IntStream.range(0, rows.numVar())
                    .mapToObj(MissingShare::new)
                    .toList();
            ChunkConsumers.feed(rows, List.copyOf(missing), run);
            List<String> sparse = IntStream.range(0, missing.size())
                    .filter(position -> missing.get(position).share() > columnShare)
                    .mapToObj(rows.names()::get)
                    .toList();
            if (sparse.size() == missing.size()) {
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

    private static final class MissingShare implements Consumer<Chunk> {
        private final int position;
        private final Selection present = new Selection();
        private long rows;
        private long missing;

        MissingShare(int position) {
            this.position = position;
        }

        @Override
        public void accept(Chunk chunk) {
            present.selectAll(chunk.size());
            present.removeMissing(chunk.column(position));
            rows += chunk.size();
            missing += chunk.size() - present.size();
        }

        double share() {
            return (double) missing / (double) rows;
        }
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

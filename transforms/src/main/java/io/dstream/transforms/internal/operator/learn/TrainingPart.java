package io.dstream.transforms.internal.operator.learn;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.operator.ColumnErrors;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.row.RenameStep;
import io.dstream.transforms.internal.operator.row.SplitStep;
import io.dstream.transforms.internal.operator.sample.RandomSplitStep;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows that an earlier {@code split} has marked for training, in some column. Steps that learn see no others. */
public record TrainingPart(String column) implements Serializable {
    /** Returns that of a table with some columns, or null if it was not split or has lost the column. */
    public static @Nullable TrainingPart of(Source table, Supplier<Schema> columns) {
        String name = null;
        for (Pipeline pipeline : DerivedSource.pipelinesOf(table)) {
            for (Step step : pipeline.steps().list()) {
                if (step instanceof SplitStep || step instanceof RandomSplitStep) {
                    name = SplitStep.PART;
                } else if (name != null && step instanceof RenameStep rename) {
                    name = renamed(name, rename);
                }
            }
        }
        if (name == null) {
            return null;
        }
        Schema schema = columns.get();
        int position = schema.findExact(name);
        return position >= 0 && schema.field(position).type().equals(Type.STRING) ? new TrainingPart(name) : null;
    }

    private static String renamed(String name, RenameStep rename) {
        return rename.newNames().entrySet().stream()
                .filter(entry -> entry.getKey().equalsIgnoreCase(name))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(name);
    }

    /** Returns some columns together with its own. */
    public BitSet with(BitSet columns, Schema input) {
        return ColumnNames.union(columns, new int[] {input.position(column)});
    }

    /** Returns what selects the training rows of a chunk, for one thread. */
    public BiConsumer<Chunk, Selection> newSelector(Schema input) {
        Evaluator isTraining = Evaluator.ofCondition("split", Expr.col(column).eq(SplitStep.TRAIN), input);
        return (chunk, rows) -> {
            rows.selectAll(chunk.size());
            isTraining.select(chunk, rows);
        };
    }

    /** Returns the training rows of a stream. If there are only others, that is an error. */
    public Dstream of(Dstream input) {
        BiConsumer<Chunk, Selection> selector = newSelector(input.schema());
        Selection rows = new Selection();
        ChunkBuffer kept = new ChunkBuffer(input.schema());
        return new Transform(input, input.schema()) {
            private boolean hasOthers;
            private boolean hasTraining;

            @Override
            protected @Nullable Chunk produce() {
                for (Chunk chunk = nextInput(); chunk != null; chunk = nextInput()) {
                    selector.accept(chunk, rows);
                    if (rows.size() > 0) {
                        hasTraining = true;
                        return kept.filter(chunk, rows);
                    }
                    hasOthers = true;
                }
                if (hasOthers && !hasTraining) {
                    throw new DataException(ColumnErrors.naming(
                            "After split, steps learn from the training rows, but no row has \"train\" in ",
                            column,
                            ". Keep those rows until after this step, or drop that column to learn from all."));
                }
                return null;
            }
        };
    }

    /** Returns the step that keeps the training rows. */
    public Step filter() {
        return input -> ScanStage.of(input, wanted -> with(wanted, input), (rows, request) -> of(rows));
    }
}

package io.dstream.transforms;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.Inference;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import org.jspecify.annotations.Nullable;

/**
 * Adds or replaces a column that user code computes.
 *
 * @param name the column
 * @param type its type, or null to keep that of the column that is replaced
 * @param replaces whether the column must exist already, rather than be new
 * @param function the user's code
 */
record LambdaColumnStep(String name, @Nullable Type type, boolean replaces, ColumnFunction function) implements Step {
    @Override
    public Stage plan(Schema input) {
        Field field = type == null
                ? inPlaceOf(input.field(name))
                : new Field(replaces ? input.field(name).name() : name, type);
        Projection.Builder columns = Projection.from(input);
        Projection output = (replaces ? columns.replace(input.position(name), field) : columns.add(field)).build();
        return Stage.of(
                output.schema(), rows -> new LambdaColumnOperator(rows, output, new ColumnWriter(field, type != null)));
    }

    /** The lambda must work, and give the same type, whether or not a file happens to have fractions, and later steps whether or not it has values. */
    private static Field inPlaceOf(Field old) {
        if (Inference.stemsFromUntyped(old)) {
            return Inference.IN_PLACE_OF_UNTYPED.field(old.name(), old.type());
        }
        return new Field(old.name(), Inference.mayGetFractions(old) ? Type.FLOAT64 : old.type());
    }

    @Override
    public String describe() {
        return (replaces ? "mutate " : "generate ") + name + " by a lambda";
    }

    private final class LambdaColumnOperator extends UserCodeOperator {
        private final Projection output;
        private final ColumnWriter values;

        LambdaColumnOperator(Dstream input, Projection output, ColumnWriter values) {
            super(input, output.schema(), Request.allColumns(input.schema()));
            this.output = output;
            this.values = values;
        }

        @Override
        protected @Nullable Chunk produce() {
            values.advance();
            return super.produce();
        }

        @Override
        void visit(Chunk chunk) {
            int first = values.size();
            try {
                values.fill(chunk, function);
            } catch (RuntimeException failure) {
                keep(chunk, 0, Math.min(values.size() - first, chunk.size()));
                throw failure;
            }
            if (values.size() - first != chunk.size()) {
                throw values.failureAt(
                        first,
                        "the lambda gave " + Messages.count(values.size() - first, "value") + " for the chunk of "
                                + Messages.count(chunk.size(), "row") + " that starts here. Append one for each row.");
            }
            keep(chunk, 0, chunk.size());
        }

        @Override
        Chunk finish(Chunk kept) {
            return output.apply(kept, values.column().slice(0, kept.size()));
        }

        @Override
        protected void forget() {
            super.forget();
            values.rewind();
        }
    }
}

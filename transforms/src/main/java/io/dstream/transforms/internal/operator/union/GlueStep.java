package io.dstream.transforms.internal.operator.union;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.FrameBuilder;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.operator.ColumnErrors;
import io.dstream.transforms.internal.operator.OtherTable;
import io.dstream.transforms.step.CombiningStep;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts the columns of another table beside those of the input, row by row.
 *
 * @param other the table, which must have as many rows as the input
 * @param replaces whether a column takes the place of one of its name, rather than being refused
 */
public record GlueStep(OtherTable other, boolean replaces) implements CombiningStep {
    /** Returns the step that adds or replaces the one column in a builder. */
    public static GlueStep replacing(FrameBuilder column) {
        return new GlueStep(new OtherTable(column.build()), true);
    }

    @Override
    public Stage combine(Schema input, Function<Source, Schema> columnsOf) {
        List<Field> added = columnsOf.apply(other.source()).fields();
        Projection.Builder builder = Projection.from(input);
        for (Field field : added) {
            int position = input.findExact(field.name());
            if (position >= 0 && replaces) {
                builder.replace(position, field);
            } else if (position >= 0) {
                throw new PlanException(ColumnErrors.naming(
                        "Both tables of glue have a column ", field.name(), ". Rename or drop one."));
            } else {
                builder.add(field);
            }
        }
        Projection output = builder.build();
        String subject = replaces ? "the column " + Messages.quote(added.get(0).name()) : "the table to glue to it";
        return ScanStage.of(output.schema(), output::needs, (stream, request) -> {
            Request ofOther = new Request(request.run(), output.computedAmong(request.columns()));
            return new GlueOperator(stream, other.source().scan(ofOther), output, subject);
        });
    }

    @Override
    public String describe() {
        return (replaces ? "with " : "glue ") + other.describe();
    }

    private static final class GlueOperator extends BaseDstream {
        private final GlueInput left;
        private final GlueInput right;
        private final Projection output;
        private final String subject;

        GlueOperator(Dstream left, Dstream right, Projection output, String subject) {
            super(output.schema());
            this.left = new GlueInput(left);
            this.right = new GlueInput(right);
            this.output = output;
            this.subject = subject;
        }

        @Override
        protected @Nullable Chunk produce() {
            int rows = Math.min(left.available(), right.available());
            if (rows > 0) {
                return output.apply(left.take(rows), right.take(rows).columns());
            }
            if (left.countAll() != right.countAll()) {
                throw new DataException("The table has " + Messages.count(left.countAll(), "row") + ", but " + subject
                        + " has " + right.countAll() + ". Their lengths must be equal.");
            }
            return null;
        }

        @Override
        protected void rewind() {
            left.rewind();
            right.rewind();
        }

        @Override
        protected void release() {
            try {
                left.rows.close();
            } finally {
                right.rows.close();
            }
        }
    }

    /** A scan that hands out as many rows at a time as the other side can match. */
    private static final class GlueInput {
        private final Dstream rows;
        private int remaining;
        private long total;

        GlueInput(Dstream rows) {
            this.rows = rows;
        }

        int available() {
            if (remaining == 0 && rows.next()) {
                remaining = rows.chunk().size();
                total += remaining;
            }
            return remaining;
        }

        Chunk take(int count) {
            int from = rows.chunk().size() - remaining;
            remaining -= count;
            return rows.chunk().slice(from, from + count);
        }

        long countAll() {
            while (available() > 0) {
                remaining = 0;
            }
            return total;
        }

        void rewind() {
            remaining = 0;
            total = 0;
            rows.reset();
        }
    }
}

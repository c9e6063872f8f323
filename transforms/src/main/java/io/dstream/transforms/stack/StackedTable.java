package io.dstream.transforms.stack;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Messages;
import io.dstream.RowException;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.step.Transform;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One table of a stack, under the columns and types of the whole. */
final class StackedTable extends Transform {
    private final int table;
    private final int[] positions;
    private final int[] origins;
    private final @Nullable Evaluator[] conversions;
    private final Map<Type, ColumnBuffer> nulls = new HashMap<>();
    private long rowsBefore;

    /** Thrown only when the rows before it have been read. */
    private @Nullable TypeException misfit;

    StackedTable(Dstream input, StackedColumns columns, int table, BitSet wanted) {
        super(input, columns.schema());
        this.table = table;
        this.positions = wanted.stream().toArray();
        this.origins =
                wanted.stream().map(position -> columns.origin(table, position)).toArray();
        this.conversions = new Evaluator[positions.length];
        for (int index = 0; index < positions.length; index++) {
            Type type = schema().field(positions[index]).type();
            Type own = origins[index] < 0
                    ? type
                    : input.schema().field(origins[index]).type();
            if (!own.equals(type) && !own.equals(Type.STRING)) {
                conversions[index] = Evaluator.ofExactCast(input.names().get(origins[index]), type, input.schema());
            }
        }
    }

    @Override
    protected @Nullable Chunk produce() {
        if (misfit != null) {
            throw misfit;
        }
        return super.produce();
    }

    @Override
    protected Chunk apply(Chunk chunk) {
        Column[] columns = new Column[numVar()];
        for (int index = 0; index < positions.length; index++) {
            try {
                columns[positions[index]] = fit(chunk, index);
            } catch (RowException bad) {
                int row = (int) bad.row();
                misfit = misfit(schema().field(positions[index]), chunk.column(origins[index]), row);
                return row == 0 ? Chunk.empty(schema()) : apply(chunk.slice(0, row));
            }
        }
        rowsBefore += chunk.size();
        return Chunk.of(schema(), chunk.size(), columns, null);
    }

    private Column fit(Chunk chunk, int index) {
        Type type = schema().field(positions[index]).type();
        if (origins[index] >= 0) {
            Evaluator conversion = conversions[index];
            Column values = conversion == null ? chunk.column(origins[index]) : conversion.evaluate(chunk);
            if (values.type().equals(type)) {
                return values;
            }
            requireOnlyNulls(values);
        }
        ColumnBuffer buffer = nulls.computeIfAbsent(type, ColumnBuffer::of);
        while (buffer.size() < chunk.size()) {
            buffer.appendNull();
        }
        return buffer.column().slice(0, chunk.size());
    }

    /** Text joins another type only for want of values, and that may have been judged from the start of a file. */
    private static void requireOnlyNulls(Column text) {
        for (int row = 0; row < text.size(); row++) {
            if (!text.isNull(row)) {
                throw new RowException(row, "stack", "text cannot join another type.");
            }
        }
    }

    private TypeException misfit(Field field, Column values, int row) {
        return new TypeException("Cannot stack the column " + Messages.quote(field.name()) + ": " + values.text(row)
                + ", in row " + (rowsBefore + row + 1) + " of table " + (table + 1) + ", is "
                + values.type().withArticle()
                + " that would change as " + field.type().withArticle() + ". Convert the tables to one type first.");
    }

    @Override
    protected void forget() {
        rowsBefore = 0;
        misfit = null;
    }
}

package io.dstream.sinks.chart.internal.axis;

import io.dstream.Chunk;
import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.util.stream.IntStream;

/** Numbers the few distinct values of a column, null among them, in order of first appearance. */
public final class ChartCategories {
    private final Field field;
    private final int position;
    private final int limit;
    private final String advice;
    private final KeyEncoder keys;
    private final KeyHashTable table;
    private final ColumnBuffer values;

    /** Takes how many values there may be, and what to advise if there are more. */
    public ChartCategories(Schema schema, String name, int limit, String advice, Run run) {
        this.position = schema.position(name);
        this.field = schema.field(position);
        this.limit = limit;
        this.advice = advice;
        this.keys = KeyEncoder.of(position);
        this.table = new KeyHashTable(run);
        this.values = ColumnBuffer.of(field.type());
    }

    public Field field() {
        return field;
    }

    public int size() {
        return values.size();
    }

    /** Returns the number of each row's value, valid until the next call. */
    public int[] read(Chunk chunk) {
        int[] numbers = table.add(keys.encode(chunk));
        if (table.size() > limit) {
            throw new DataException(
                    Diagnostic.of(Messages.quote(field.name()) + " has more than " + limit + " values. " + advice)
                            .inColumn(field.name()));
        }
        for (int row = 0; values.size() < table.size(); row++) {
            if (numbers[row] == values.size()) {
                values.append(chunk.column(position), row, row + 1);
            }
        }
        return numbers;
    }

    public boolean isNull(int number) {
        return values.column().isNull(number);
    }

    /** Returns an integer or a time as it is stored. */
    long raw(int number) {
        return ((LongColumn) values.column()).raw(number);
    }

    public String label(int number) {
        if (isNull(number)) {
            return "(null)";
        }
        String text = values.column().text(number);
        return text.isBlank() ? '"' + text + '"' : text;
    }

    /** Returns the numbers by rising value, with null last. */
    public int[] sorted() {
        KeyEncoder order = KeyEncoder.of(0).encode(Chunk.of(Schema.of(field), values.column()));
        return IntStream.range(0, size())
                .boxed()
                .sorted((left, right) -> order.compare(left, order, right))
                .mapToInt(Integer::intValue)
                .toArray();
    }
}

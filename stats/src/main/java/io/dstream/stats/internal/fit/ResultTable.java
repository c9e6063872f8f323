package io.dstream.stats.internal.fit;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.FrameBuilder;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.stats.model.Coefficient;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a small table that has a row for each of some objects. Its schema is known before any object is.
 *
 * @param <T> what a row is made from
 */
public final class ResultTable<T> {
    private final List<Field> fields = new ArrayList<>();
    private final List<Function<T, Object>> values = new ArrayList<>();

    /** Returns the layout that every table of coefficients starts with. */
    public static ResultTable<Coefficient> ofCoefficients() {
        return new ResultTable<Coefficient>()
                .add("term", Type.STRING, Coefficient::term)
                .add("estimate", Type.FLOAT64, Coefficient::estimate)
                .add("std_error", Type.FLOAT64, Coefficient::stdError)
                .add("statistic", Type.FLOAT64, Coefficient::statistic)
                .add("p_value", Type.FLOAT64, Coefficient::pValue);
    }

    /** Appends the intervals. They come last, since a narrow terminal shows only the first columns. */
    public static ResultTable<Coefficient> withIntervals(ResultTable<Coefficient> table) {
        return table.add("conf_low", Type.FLOAT64, Coefficient::confLow)
                .add("conf_high", Type.FLOAT64, Coefficient::confHigh);
    }

    public ResultTable<T> add(String name, Type type, Function<T, Object> value) {
        fields.add(new Field(name, type));
        values.add(value);
        return this;
    }

    public Schema schema() {
        return Schema.of(fields);
    }

    public DataFrame table(List<T> rows) {
        FrameBuilder table = DataFrame.builder();
        for (int column = 0; column < fields.size(); column++) {
            table.add(fields.get(column).name(), column(column, rows));
        }
        return table.build();
    }

    Column column(int column, List<T> rows) {
        ColumnBuffer cells = ColumnBuffer.of(fields.get(column).type());
        for (T row : rows) {
            cells.appendObject(nullForNaN(values.get(column).apply(row)));
        }
        return cells.column();
    }

    /** A NaN would count as above every number, and so pass a filter for large statistics. */
    private static @Nullable Object nullForNaN(Object value) {
        return value instanceof Double number && number.isNaN() ? null : value;
    }
}

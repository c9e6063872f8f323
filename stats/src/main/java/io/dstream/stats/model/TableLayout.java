package io.dstream.stats.model;

import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.FrameBuilder;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a small table that has a row for each of some objects. Its schema is known before any object is.
 *
 * @param <T> what a row is made from
 */
final class TableLayout<T> {
    private final List<Field> fields = new ArrayList<>();
    private final List<Function<T, Object>> values = new ArrayList<>();

    /** Returns the layout that every table of coefficients starts with. */
    static TableLayout<Coefficient> ofCoefficients() {
        return new TableLayout<Coefficient>()
                .add("term", Type.STRING, Coefficient::term)
                .add("estimate", Type.FLOAT64, Coefficient::estimate)
                .add("std_error", Type.FLOAT64, Coefficient::stdError)
                .add("statistic", Type.FLOAT64, Coefficient::statistic)
                .add("p_value", Type.FLOAT64, Coefficient::pValue);
    }

    TableLayout<T> add(String name, Type type, Function<T, Object> value) {
        fields.add(new Field(name, type));
        values.add(value);
        return this;
    }

    Schema schema() {
        return Schema.of(fields);
    }

    DataFrame table(List<T> rows) {
        FrameBuilder table = DataFrame.builder();
        for (int column = 0; column < fields.size(); column++) {
            Field field = fields.get(column);
            table.add(
                    field.name(),
                    field.type(),
                    rows.stream()
                            .map(values.get(column))
                            .map(TableLayout::nullForNaN)
                            .toArray());
        }
        return table.build();
    }

    /** A NaN would count as above every number, and so pass a filter for large statistics. */
    private static @Nullable Object nullForNaN(Object value) {
        return value instanceof Double number && number.isNaN() ? null : value;
    }
}

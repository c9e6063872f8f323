package io.dstream.sinks.jdbc.internal;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.ListColumn;
import io.dstream.RowException;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.internal.Inference;
import io.dstream.internal.convert.ColumnPrinter;
import io.dstream.internal.text.Messages;
import io.dstream.sources.jdbc.internal.SqlColumn;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks and binds the values of a column for the column of a table. */
final class ParameterBinder {
    private final Field field;
    private final SqlColumn target;
    private final SqlTable table;
    /** The type of the values, or of their elements if the target is an array. */
    private final Type type;

    private final boolean isArray;
    private final ValueFit fit;
    private final ColumnPrinter printer;
    private Column column;
    private Column values;
    private @Nullable StringColumn printed;

    ParameterBinder(Field field, SqlColumn target, SqlTable table) {
        this.field = field;
        this.target = target;
        this.table = table;
        this.isArray = target.type().isNested();
        boolean isList = field.type().kind() == Type.Kind.LIST;
        this.type = isArray && isList ? field.type().element() : field.type();
        this.fit = new ValueFit(type, table.target(target, type));
        if (!Inference.isUntyped(field) && ((isArray && !isList) || !fit.isPossible())) {
            throw new TypeException(
                    Messages.quote(field.name()) + " is " + field.type().withArticle()
                            + ", which cannot go into a column of " + sqlType() + ". Convert it first.",
                    field);
        }
        this.printer = new ColumnPrinter(type);
        this.column = Column.of(field.type());
        this.values = column;
    }

    private String sqlType() {
        return Messages.visible(target.sqlType()) + (isArray ? "[]" : "");
    }

    /** Takes the column of the next chunk. */
    void load(Column next) {
        column = next;
        values = isArray && next instanceof ListColumn lists ? lists.elements() : next;
        printed = null;
    }

    void bind(PreparedStatement insert, int index, int row) throws SQLException {
        if (!column.isNull(row)) {
            table.bind(insert, index, isArray ? array(row) : parameter(row));
        } else if (table.replacesNull(target)) {
            throw misfit("A null", "the database would store the present time. Fill or drop the nulls first");
        } else {
            table.bind(insert, index, null);
        }
    }

    private String array(int row) {
        ListColumn lists = column.asLists();
        StringBuilder array = new StringBuilder();
        for (int element = lists.start(row); element < lists.end(row); element++) {
            array.append(element > lists.start(row) ? "," : "");
            if (values.isNull(element)) {
                array.append("NULL");
            } else {
                array.append('"')
                        .append(parameter(element)
                                .toString()
                                .replace("\\", "\\\\")
                                .replace("\"", "\\\""))
                        .append('"');
            }
        }
        return table.array(array.toString());
    }

    private Object parameter(int value) {
        printed = printed == null ? printer.print(values) : printed;
        String text = Objects.requireNonNull(printed.get(value));
        String problem = fit.problemWith(text);
        if (problem != null) {
            throw misfit(Messages.quote(text), problem);
        }
        return table.parameter(text, fit);
    }

    private RowException misfit(String value, String problem) {
        return RowException.inColumn(
                0, field.name(), value + " cannot go into a column of " + sqlType() + ": " + problem + ".");
    }
}

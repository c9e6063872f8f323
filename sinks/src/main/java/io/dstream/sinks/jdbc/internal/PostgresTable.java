package io.dstream.sinks.jdbc.internal;

import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.sources.jdbc.Database;
import io.dstream.sources.jdbc.internal.SqlColumn;
import java.nio.charset.StandardCharsets;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A table of PostgreSQL. It gets values as text, which it reads as the type of the column. Its driver's own conversions are
 * no help: they round nanoseconds, and turn early dates into infinity.
 */
final class PostgresTable extends SqlTable {
    private static final int MONEY_SCALE = 2;
    private static final int NAME_BYTES = 63;
    private static final long MICROS_IN_DAY = TimeUnit.DAYS.toMicros(1);
    /** A negative scale is reported as eleven bits without a sign. */
    private static final int SCALE_SHIFT = Integer.SIZE - 11;

    private static final ColumnLimit NO_NUL = ColumnLimit.refusing(
            text -> text.indexOf(0) >= 0,
            "text in a database cannot hold the character NUL. Convert the column to binary");

    PostgresTable(Database database, List<String> parts) {
        super(database, parts, Map.of("reWriteBatchedInserts", "true", "binaryTransfer", "false"));
    }

    @Override
    List<SqlColumn> describe() throws SQLException {
        List<SqlColumn> columns = super.describe();
        PostgresColumns.refine(columns, name(), connection, dialect);
        return columns;
    }

    @Override
    String sqlType(Type type) {
        return switch (type.kind()) {
            case BINARY -> "bytea";
            case DURATION -> "interval";
            // An array of arrays must be a rectangle.
            case LIST -> type.element().isNested() ? "jsonb" : sqlType(type.element()) + "[]";
            case RECORD -> "jsonb";
            default -> commonType(type);
        };
    }

    @Override
    TargetColumn target(SqlColumn column, Type from) {
        return switch (column.sqlType().replaceFirst("^interval .*?(\\w+)$", "by $1")) {
            case "by year", "by month" -> new TargetColumn(column, Long.MAX_VALUE, ColumnLimit.NONE);
            case "by day" -> new TargetColumn(column, MICROS_IN_DAY, ColumnLimit.NONE);
            case "by hour" -> new TargetColumn(column, TimeUnit.HOURS.toMicros(1), ColumnLimit.NONE);
            case "by minute" -> new TargetColumn(column, TimeUnit.MINUTES.toMicros(1), ColumnLimit.NONE);
            default ->
                new TargetColumn(
                        column,
                        column.plainType().equals(Type.STRING) ? NO_NUL.and(limitOf(column)) : ColumnLimit.NONE);
        };
    }

    private static ColumnLimit limitOf(SqlColumn column) {
        return switch (column.sqlType()) {
            case "varchar", "bpchar" -> ColumnLimit.ofCharacters(column.precision());
            case "name" -> ofBytes(NAME_BYTES);
            case "char" -> ofBytes(1);
            case "money" -> ColumnLimit.ofScale(MONEY_SCALE);
            case "numeric" ->
                column.precision() > 0
                        ? ColumnLimit.ofScale(column.scale() << SCALE_SHIFT >> SCALE_SHIFT)
                        : ColumnLimit.NONE;
            case "timetz" -> ColumnLimit.ofSecondDigits(column.scale());
            default -> ColumnLimit.NONE;
        };
    }

    private static ColumnLimit ofBytes(int most) {
        return ColumnLimit.refusing(
                text -> text.getBytes(StandardCharsets.UTF_8).length > most,
                "it has more than " + Messages.count(most, "byte") + ". Shorten it, or widen the column");
    }

    @Override
    Object parameter(String text, ValueFit fit) {
        if (fit.isPlain) {
            return text;
        }
        return switch (fit.to.kind()) {
            case INT16, INT32, INT64 -> Long.toString(fit.longValue());
            // An interval of days drops microseconds, however many days they make.
            case DURATION ->
                fit.target.resolution() == MICROS_IN_DAY
                        ? fit.longValue() / MICROS_IN_DAY + " days"
                        : fit.longValue() + " microseconds";
            case DATE, TIMESTAMP, INSTANT -> withEra(text);
            default -> text;
        };
    }

    /** ISO 8601 signs the years outside 0 to 9999, and calls 1 BC the year 0. */
    private static String withEra(String time) {
        if (time.startsWith("-") || time.startsWith("0000")) {
            int yearEnd = time.indexOf('-', 1);
            int year = 1 - Integer.parseInt(time.substring(0, yearEnd));
            return String.format(Locale.ROOT, "%04d%s BC", year, time.substring(yearEnd));
        }
        return time.startsWith("+") ? time.substring(1) : time;
    }

    @Override
    String array(String elements) {
        return "{" + elements + "}";
    }

    @Override
    void bind(PreparedStatement insert, int index, @Nullable Object value) throws SQLException {
        insert.setObject(index, value, Types.OTHER);
    }
}

package io.dstream.sinks.jdbc.internal;

import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.sources.jdbc.Database;
import io.dstream.sources.jdbc.internal.DuckDbTypes;
import io.dstream.sources.jdbc.internal.SqlColumn;
import io.dstream.sources.jdbc.internal.SqlTimes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A table of DuckDB. It gets times as text, since its driver would pass them through the zone of this machine. */
final class DuckDbTable extends SqlTable {
    private static final int MILLIS_DIGITS = 3;
    private static final Pattern ARRAY = Pattern.compile("\\[\\d*]$");
    private static final Pattern NESTED = Pattern.compile("(?s)(STRUCT|MAP|UNION)\\(.*|.*]");
    private static final ColumnLimit UNCHECKED = text ->
            "DuckDB might round what is in it." + " Write it to a new table, where it is JSON, and cast it there";

    DuckDbTable(Database database, List<String> parts) {
        super(database, parts, Map.of());
    }

    @Override
    List<SqlColumn> describe() throws SQLException {
        return super.describe().stream().map(DuckDbTable::refine).toList();
    }

    /** The driver gives neither the elements of an array nor the digits of a second. */
    private static SqlColumn refine(SqlColumn column) {
        String element = ARRAY.matcher(column.sqlType()).replaceFirst("");
        Type type = DuckDbTypes.of(element);
        int scale = switch (element) {
            case "TIMESTAMP_S" -> 0;
            case "TIMESTAMP_MS" -> MILLIS_DIGITS;
            default -> NANOS_DIGITS;
        };
        boolean isArray = !element.equals(column.sqlType());
        return new SqlColumn(column.name(), element, isArray ? Type.listOf(type) : type, 0, scale);
    }

    /** The driver says that it does, but a rollback undoes it. */
    @Override
    void create(String definition) throws SQLException {
        execute("CREATE TABLE " + definition);
    }

    @Override
    String sqlType(Type type) {
        boolean isFine = type.hasUnit() && type.unit() == TickUnit.NANOS;
        return switch (type.kind()) {
            case UINT64 -> "ubigint";
            case TIMESTAMP -> isFine ? "timestamp_ns" : "timestamp";
            case DURATION -> "interval";
            default -> commonType(type);
        };
    }

    @Override
    TargetColumn target(SqlColumn column, Type from) {
        if (NESTED.matcher(column.sqlType()).matches()) {
            return new TargetColumn(column, UNCHECKED);
        }
        return new TargetColumn(
                column,
                switch (column.sqlType()) {
                    case "BIGNUM" -> ColumnLimit.ofScale(0);
                    case "TIME WITH TIME ZONE" -> ColumnLimit.ofSecondDigits(MICROS_DIGITS);
                    default -> ColumnLimit.NONE;
                });
    }

    @Override
    Object parameter(String text, ValueFit fit) {
        if (fit.to.equals(Type.DURATION)) {
            return fit.longValue() + " microseconds";
        }
        Object value = fit.box(text);
        if (value instanceof BigDecimal || value instanceof BigInteger) {
            return new BigDecimal(text).toPlainString();
        } else if (value instanceof byte[] bytes && fit.target.column().type().isNested()) {
            return HexFormat.of().withPrefix("\\x").formatHex(bytes);
        }
        // It reads a minus sign before a year, but no plus.
        return fit.to.hasUnit() || fit.to.equals(Type.DATE)
                ? SqlTimes.asText(value).toString().replace("+", "")
                : value;
    }
}

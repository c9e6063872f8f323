package io.dstream.sources.jdbc.internal;

import io.dstream.TickUnit;
import io.dstream.Type;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DuckDB's types by name, since its driver has no code for some and a wrong one for others. */
public final class DuckDbTypes {
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+),(\\d+)\\)");

    private DuckDbTypes() {}

    /** Returns the type for the values of a type of DuckDB, or text. */
    public static Type of(String name) {
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            return Type.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        return switch (name) {
            case "BOOLEAN" -> Type.BOOL;
            case "TINYINT" -> Type.INT8;
            case "SMALLINT" -> Type.INT16;
            case "INTEGER" -> Type.INT32;
            case "BIGINT" -> Type.INT64;
            case "UTINYINT" -> Type.UINT8;
            case "USMALLINT" -> Type.UINT16;
            case "UINTEGER" -> Type.UINT32;
            case "UBIGINT" -> Type.UINT64;
            // It is the type of any sum of integers, and only its 39th digit does not fit.
            case "HUGEINT", "UHUGEINT" -> Type.decimal(Type.MAX_PRECISION, 0);
            case "FLOAT" -> Type.FLOAT32;
            case "DOUBLE" -> Type.FLOAT64;
            case "BLOB" -> Type.BINARY;
            case "DATE" -> Type.DATE;
            case "TIME" -> Type.TIME;
            case "TIME_NS" -> Type.TIME.withUnit(TickUnit.NANOS);
            case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS" -> Type.TIMESTAMP;
            case "TIMESTAMP_NS" -> Type.TIMESTAMP.withUnit(TickUnit.NANOS);
            case "TIMESTAMP WITH TIME ZONE" -> Type.INSTANT;
            case "INTERVAL" -> Type.DURATION;
            default -> Type.STRING;
        };
    }
}

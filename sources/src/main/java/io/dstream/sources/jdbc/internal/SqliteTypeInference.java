package io.dstream.sources.jdbc.internal;

import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the type of a column of SQLite: the first that holds every value, of those that its declaration suggests. */
final class SqliteTypeInference {
    private final SqlColumn declared;
    private final List<Candidate> candidates = new ArrayList<>();
    private boolean hasBlobs;
    private boolean hasOtherThanText;

    private boolean hasOtherThanBlobs;
    private String firstMisfit = "";

    SqliteTypeInference(SqlColumn declared) {
        this.declared = declared;
        suggestedBy(declared).forEach(type -> candidates.add(new Candidate(type, new SqlValueAppender(type, ""))));
    }

    private static Stream<Type> suggestedBy(SqlColumn declared) {
        String name = declared.sqlType().toUpperCase(Locale.ROOT);
        return switch (SqliteAffinity.of(name)) {
            case TEXT -> Stream.of();
            case REAL -> Stream.of(Type.FLOAT64);
            case INTEGER -> Stream.of(Type.INT64, Type.FLOAT64);
            case BLOB -> Stream.of(Type.BINARY, Type.INT64, Type.FLOAT64);
            case NUMERIC -> Stream.concat(namedBy(name, declared), Stream.of(Type.INT64, Type.FLOAT64));
        };
    }

    private static Stream<Type> namedBy(String name, SqlColumn declared) {
        if (name.startsWith("BOOL")) {
            return Stream.of(Type.BOOL);
        } else if (name.equals("DATE")) {
            return Stream.concat(Stream.of(Type.DATE), inEitherUnit(Type.TIMESTAMP, Type.INSTANT));
        } else if (name.equals("TIME")) {
            return inEitherUnit(Type.TIME);
        } else if (name.equals("TIMESTAMPTZ") || name.equals("TIMESTAMP WITH TIME ZONE")) {
            return inEitherUnit(Type.INSTANT, Type.TIMESTAMP);
        } else if (name.startsWith("TIMESTAMP") || name.startsWith("DATETIME")) {
            return inEitherUnit(Type.TIMESTAMP, Type.INSTANT);
        }
        return Stream.of(declared.type()).filter(Type::isDecimal);
    }

    private static Stream<Type> inEitherUnit(Type... times) {
        return Stream.of(times).flatMap(time -> Stream.of(time, time.withUnit(TickUnit.NANOS)));
    }

    /** Takes a value as it is stored, from a row that is counted from 1. */
    void add(@Nullable Object value, long row) {
        if (value == null) {
            return;
        }
        boolean isBlob = value instanceof byte[];
        hasBlobs |= isBlob;
        hasOtherThanBlobs |= !isBlob;
        if (candidates.removeIf(candidate -> !candidate.holds(value)) && candidates.isEmpty() && !isBlob) {
            firstMisfit = ": row " + row + " has " + Messages.quote(value.toString());
        }
        hasOtherThanText |= !(value instanceof String) || !candidates.isEmpty();
    }

    SqlColumn column() {
        // The driver calls an expression numeric.
        if (!hasBlobs && !hasOtherThanBlobs && declared.sqlType().equals("NUMERIC") && declared.precision() == 0) {
            return new SqlColumn(declared.name(), SqlColumn.ONLY_NULLS, Type.STRING, 0, 0);
        }
        Type type = !candidates.isEmpty() ? candidates.get(0).type() : hasBlobs ? Type.BINARY : Type.STRING;
        String remark = "";
        if (candidates.isEmpty() && hasBlobs && hasOtherThanBlobs) {
            remark = "is read as binary, since some of its values are blobs or are not UTF-8. Cast it in the query.";
        } else if (candidates.isEmpty() && !hasBlobs && hasOtherThanText) {
            remark = "is read as text, since no other type holds all its values" + firstMisfit
                    + ". Mend or leave out such values in the query, as with nullif.";
        }
        return new SqlColumn(declared.name(), declared.sqlType(), type, 0, 0, remark);
    }

    private record Candidate(Type type, SqlValueAppender values) {
        /** SQLite has no other way to store times than as text. But text that it has not made a number stays text. */
        boolean holds(Object value) {
            if (type.equals(Type.BINARY)) {
                return value instanceof byte[];
            }
            values.clear();
            return !(value instanceof String && (type.isNumber() || type.isDecimal())) && values.append(value);
        }
    }
}

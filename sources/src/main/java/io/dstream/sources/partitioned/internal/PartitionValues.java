package io.dstream.sources.partitioned.internal;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.convert.ColumnPrinter;
import io.dstream.internal.convert.ValueParser;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The values of one key for each file, as the names of folders spell them, and the types that they can have. */
final class PartitionValues {
    private static final List<Type> INFERRED = List.of(
            Type.INT64,
            Type.FLOAT64,
            Type.BOOL,
            Type.DATE,
            Type.TIMESTAMP,
            Type.TIMESTAMP.withUnit(TickUnit.NANOS),
            Type.INSTANT,
            Type.INSTANT.withUnit(TickUnit.NANOS));

    private final @Nullable String[] texts;
    /** The files that are in no folder for this key. */
    private final BitSet lacking = new BitSet();

    PartitionValues(int files) {
        texts = new String[files];
        lacking.set(0, files);
    }

    void set(int file, @Nullable String text) {
        texts[file] = text;
        lacking.clear(file);
    }

    BitSet lacking() {
        return lacking;
    }

    /** Returns the values in the first type that changes none of them, so that {@code 007} stays text. */
    Column infer() {
        for (Type type : INFERRED) {
            Optional<Column> parsed = parse(type).filter(this::isFaithful);
            if (parsed.isPresent()) {
                return parsed.get();
            }
        }
        return Column.of(Type.STRING, (Object[]) texts);
    }

    private boolean isFaithful(Column values) {
        StringColumn printed = new ColumnPrinter(values.type()).print(values);
        boolean hasValues = false;
        for (int row = 0; row < values.size(); row++) {
            String text = printed.get(row);
            // Each writer spells times in its own way.
            if (text != null && !values.type().hasUnit() && !spells(texts[row], text, values.type())) {
                return false;
            }
            hasValues |= text != null;
        }
        return hasValues;
    }

    /** Python writes {@code True}, and many write {@code 2} beside {@code 1.5}. */
    private static boolean spells(@Nullable String name, String printed, Type type) {
        return type.equals(Type.BOOL)
                ? printed.equalsIgnoreCase(name)
                : printed.equals(name) || printed.equals(name + ".0");
    }

    /** Returns the values if they are all of a type. Unless that is text, {@code NULL} is null, as DuckDB once wrote it. */
    Optional<Column> parse(Type type) {
        if (type.equals(Type.STRING)) {
            return Optional.of(Column.of(type, (Object[]) texts));
        }
        ValueParser parser = new ValueParser(type);
        ColumnBuffer values = ColumnBuffer.of(type);
        for (String text : texts) {
            if (text == null || text.equals("NULL")) {
                values.appendNull();
                continue;
            }
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            if (!parser.append(bytes, 0, bytes.length, values)) {
                return Optional.empty();
            }
        }
        return Optional.of(values.column());
    }
}

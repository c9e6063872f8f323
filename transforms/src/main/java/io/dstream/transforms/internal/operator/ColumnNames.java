package io.dstream.transforms.internal.operator;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.expr.TypeRules;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the columns that a step was given by name. */
public final class ColumnNames {
    private ColumnNames() {}

    /** Returns their positions, in the order given. A name that is not itself a column may list several, with commas, or be one of the
     * {@link ColumnSelectors}. */
    public static int[] positions(Schema schema, List<String> names) {
        List<String> single = ColumnSelectors.expand(schema, split(schema, names));
        int[] positions = new int[single.size()];
        for (int index = 0; index < positions.length; index++) {
            positions[index] = schema.position(single.get(index));
        }
        return positions;
    }

    /** Returns those positions, each once. */
    public static int[] distinctPositions(Schema schema, List<String> names) {
        return IntStream.of(positions(schema, names)).distinct().toArray();
    }

    /** Returns the fields at some positions. */
    public static List<Field> fields(Schema schema, int[] positions) {
        return IntStream.of(positions).mapToObj(schema::field).toList();
    }

    /** Returns the names of the columns that {@link #positions} finds, each once. */
    public static List<String> exact(Schema schema, List<String> names) {
        return IntStream.of(distinctPositions(schema, names))
                .mapToObj(schema.names()::get)
                .toList();
    }

    /** Returns the words of a plan for the keys of a step, if it has any. */
    public static String by(List<String> keys) {
        return keys.isEmpty() ? "" : " by " + String.join(", ", keys);
    }

    /** Returns the key of a row for a message, such as {@code shop = "a", day = "3"}. */
    public static String key(List<String> names, Chunk chunk, int[] positions, int row) {
        List<String> parts = new ArrayList<>();
        for (int index = 0; index < positions.length; index++) {
            Column column = chunk.column(positions[index]);
            parts.add(Messages.visible(names.get(index)) + " = "
                    + (column.isNull(row) ? "null" : Messages.quote(column.text(row))));
        }
        return String.join(", ", parts);
    }

    /** Returns the names and selectors one by one. */
    public static List<String> split(Schema schema, List<String> names) {
        List<String> single = new ArrayList<>();
        for (String name : names) {
            addListed(schema, name, single);
        }
        return single;
    }

    private static void addListed(Schema schema, String name, List<String> single) {
        if (schema.find(name) >= 0 || name.indexOf(',') < 0 || ColumnSelectors.ownsCommas(name)) {
            single.add(name);
            return;
        }
        single.addAll(atCommas(name));
    }

    /** Returns the items of a list. A comma may end it, as it does when "a, b" is typed as two words. */
    public static List<String> atCommas(String text) {
        String listed = text.endsWith(",") ? text.substring(0, text.length() - 1) : text;
        return Stream.of(listed.split(",", -1)).map(String::strip).toList();
    }

    /** Returns a name for a column of a step's own: the given one, with as many marks as make it a new one. */
    public static String unused(Schema schema, String name) {
        return schema.find(name) < 0 ? name : unused(schema, name + "'");
    }

    /** Returns a schema with a last column of a step's own, whose name is made {@link #unused}. */
    public static Schema withOwn(Schema schema, String name, Type type) {
        List<Field> fields = new ArrayList<>(schema.fields());
        fields.add(new Field(unused(schema, name), type));
        return schema.withFields(fields);
    }

    /** Returns some positions as a set. */
    public static BitSet setOf(int... positions) {
        return union(new BitSet(), positions);
    }

    /** Returns a set of positions with some more added. */
    public static BitSet union(BitSet positions, int... more) {
        BitSet all = (BitSet) positions.clone();
        for (int position : more) {
            all.set(position);
        }
        return all;
    }

    /** Throws unless the columns at some positions are numbers or decimals. */
    public static void requireNumbers(String user, Schema schema, int[] positions) {
        for (int position : positions) {
            Field field = schema.field(position);
            if (!TypeRules.isNumeric(field.type())) {
                throw ColumnErrors.wrongType(user + " needs numbers", field, "Convert it first.");
            }
        }
    }

    /** Returns an immutable copy of the names that a step needs at least one of. */
    public static List<String> atLeastOne(String step, List<String> names) {
        if (names.isEmpty()) {
            throw new PlanException(step + " needs at least one column.");
        }
        return List.copyOf(names);
    }
}

package io.dstream;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The columns of a stream, in order, and whether it is cut into segments. Immutable. */
public final class Schema {
    private final List<Field> fields;
    private final List<String> names;
    private final Map<String, Integer> positions = new HashMap<>();
    private final @Nullable List<String> segmentKeys;

    private Schema(List<Field> fields, @Nullable List<String> segmentKeys) {
        this.fields = List.copyOf(fields);
        this.segmentKeys = segmentKeys;
        String[] inOrder = new String[fields.size()];
        for (int position = 0; position < inOrder.length; position++) {
            inOrder[position] = fields.get(position).name();
            if (positions.put(inOrder[position], position) != null) {
                throw new PlanException(
                        "Two columns would be called " + Messages.quote(inOrder[position]) + ". Rename or drop one.");
            }
        }
        this.names = List.of(inOrder);
    }

    /** Returns an unsegmented schema. The names must differ. */
    public static Schema of(Field... fields) {
        return of(List.of(fields));
    }

    /** Returns an unsegmented schema. The names must differ. */
    public static Schema of(List<Field> fields) {
        return new Schema(fields, null);
    }

    /** Returns the number of columns. */
    public int size() {
        return fields.size();
    }

    /** Returns the columns. */
    public List<Field> fields() {
        return fields;
    }

    /** Returns the names of the columns. */
    public List<String> names() {
        return names;
    }

    /** Returns the column at a position, from 0. */
    public Field field(int position) {
        return fields.get(position);
    }

    /** Returns the column that {@link #position} finds. */
    public Field field(String name) {
        return fields.get(position(name));
    }

    /** Returns the position of the column with exactly this name, or else of the only one that differs by letter case. */
    public int position(String name) {
        int position = find(name);
        if (position < 0) {
            throw new PlanException(Messages.unknown("column", name, names));
        }
        return position;
    }

    /** Returns what {@link #position} would, or -1 if there is no such column. */
    public int find(String name) {
        Integer exact = positions.get(name);
        if (exact != null) {
            return exact;
        }
        int found = -1;
        for (int position = 0; position < names.size(); position++) {
            if (names.get(position).equalsIgnoreCase(name)) {
                if (found >= 0) {
                    return -1;
                }
                found = position;
            }
        }
        return found;
    }

    /** Tells whether the stream is cut into segments, which its chunks then number in {@link Chunk#segments}. */
    public boolean isSegmented() {
        return segmentKeys != null;
    }

    /** Returns the names of those columns that cut the segments and are still there. */
    public List<String> segmentKeys() {
        return segmentKeys == null ? List.of() : segmentKeys;
    }

    /** Returns these columns, cut into segments by the named ones. */
    public Schema segmentedBy(List<String> keys) {
        return new Schema(
                fields, keys.stream().map(key -> field(key).name()).distinct().toList());
    }

    /** Returns other columns in the same segments. Keys that are not among them are no longer named. */
    public Schema withFields(List<Field> otherFields) {
        Schema other = of(otherFields);
        return segmentKeys == null
                ? other
                : other.segmentedBy(segmentKeys.stream()
                        .filter(other.positions::containsKey)
                        .toList());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Schema schema
                && fields.equals(schema.fields)
                && Objects.equals(segmentKeys, schema.segmentKeys);
    }

    @Override
    public int hashCode() {
        return Objects.hash(fields, segmentKeys);
    }

    @Override
    public String toString() {
        return segmentKeys == null ? fields.toString() : fields + " segmented by " + segmentKeys;
    }
}

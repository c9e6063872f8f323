package io.dstream;

import io.dstream.internal.text.Messages;
import io.dstream.internal.text.NameIndex;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of a stream, in order, and whether it is cut into segments. Immutable. */
public final class Schema {
    private final List<Field> fields;
    private final NameIndex index;
    private final @Nullable List<String> segmentKeys;

    private Schema(List<Field> fields, NameIndex index, @Nullable List<String> segmentKeys) {
        this.fields = List.copyOf(fields);
        this.index = index;
        this.segmentKeys = segmentKeys;
    }

    /** Returns an unsegmented schema. The names must differ. */
    public static Schema of(Field... fields) {
        return of(List.of(fields));
    }

    /** Returns an unsegmented schema. The names must differ. */
    public static Schema of(List<Field> fields) {
        NameIndex index = new NameIndex(fields.size());
        addNames(fields, index);
        return new Schema(fields, index, null);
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
        return index.names();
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
            throw new PlanException(Messages.unknown("column", name, names()));
        }
        return position;
    }

    /** Returns what {@link #position} would, or -1 if there is no such column. */
    public int find(String name) {
        return index.find(name);
    }

    /** Returns the position of the column with exactly this name, which is the one that a new column replaces, or -1. */
    public int findExact(String name) {
        return index.findExact(name);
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
        Set<String> names = new LinkedHashSet<>();
        for (String key : keys) {
            names.add(field(key).name());
        }
        return new Schema(fields, index, List.copyOf(names));
    }

    /** Returns other columns in the same segments. Keys that are not among them are no longer named. */
    public Schema withFields(List<Field> otherFields) {
        NameIndex names = indexOf(otherFields);
        List<String> keys = new ArrayList<>();
        for (String key : segmentKeys()) {
            if (names.findExact(key) >= 0) {
                keys.add(key);
            }
        }
        return new Schema(otherFields, names, isSegmented() ? List.copyOf(keys) : null);
    }

    /** Most steps keep the names or append to them, and then need not hash them again. */
    private NameIndex indexOf(List<Field> otherFields) {
        int same = 0;
        while (same < Math.min(size(), otherFields.size())
                && field(same).name().equals(otherFields.get(same).name())) {
            same++;
        }
        if (same < size()) {
            return of(otherFields).index;
        }
        NameIndex names = same == otherFields.size() ? index : new NameIndex(index);
        addNames(otherFields.subList(same, otherFields.size()), names);
        return names;
    }

    private static void addNames(List<Field> fields, NameIndex index) {
        for (Field field : fields) {
            index.add(field.name());
        }
    }

    /** Returns a builder that starts from these columns and keeps their segments. */
    public Builder toBuilder() {
        return new Builder(this);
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

    /** Replaces and appends columns, each in constant time. */
    public static final class Builder {
        private final Schema start;
        private final List<Field> fields;
        private final NameIndex index;

        private Builder(Schema start) {
            this.start = start;
            this.fields = new ArrayList<>(start.fields);
            this.index = new NameIndex(start.index);
        }

        /** Puts a column in the place of the one that is spelt the same, or else last, and returns its position. */
        public int put(Field field) {
            int position = index.findExact(field.name());
            if (position >= 0) {
                fields.set(position, field);
                return position;
            }
            index.add(field.name());
            fields.add(field);
            return fields.size() - 1;
        }

        /** Does what {@link Schema#find} does, among the columns so far. */
        public int find(String name) {
            return index.find(name);
        }

        /** Returns the column at a position, from 0. */
        public Field field(int position) {
            return fields.get(position);
        }

        /** Returns the columns so far. */
        public Schema build() {
            return new Schema(
                    fields, fields.size() == start.size() ? start.index : new NameIndex(index), start.segmentKeys);
        }
    }
}

package io.dstream;

import org.jspecify.annotations.Nullable;

/**
 * The name and type of a column.
 *
 * @param name the name
 * @param type the type
 * @param remark why the source chose a type that may surprise, for error messages; often empty, and never compared
 */
public record Field(String name, Type type, String remark) {
    /** The reason that a source gives in the remark of a column that has only nulls. */
    public static final String NO_VALUES = "because it has no values";

    /** Creates a field with no remark. */
    public Field(String name, Type type) {
        this(name, type, "");
    }

    /** Tells whether, by its remark, the column is text only because its source found no values to tell a type by. */
    public boolean isTextForWantOfValues() {
        return type.equals(Type.STRING) && remark.contains(NO_VALUES);
    }

    /** Returns this field under another name. */
    public Field renamed(String newName) {
        return new Field(newName, type, remark);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Field field && name.equals(field.name) && type.equals(field.type);
    }

    @Override
    public int hashCode() {
        return name.hashCode() * 31 + type.hashCode();
    }

    @Override
    public String toString() {
        return Messages.visible(name) + ": " + type;
    }
}

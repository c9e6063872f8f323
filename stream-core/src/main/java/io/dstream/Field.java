package io.dstream;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The name and type of a column, or of a field of a record.
 *
 * @param name the name
 * @param type the type
 * @param remark why the source chose a type that may surprise, for error messages; often empty, and never compared
 * @param isTextForWantOfValues whether the source found no values to tell a type by; never compared
 * @param orderCaveat what the user must be told if its text is ordered; never compared
 */
public record Field(String name, Type type, String remark, boolean isTextForWantOfValues, OrderCaveat orderCaveat)
        implements Serializable {
    /** Creates a field with no remark. */
    public Field(String name, Type type) {
        this(name, type, "");
    }

    /** Creates a field with a remark. */
    public Field(String name, Type type, String remark) {
        this(name, type, remark, false);
    }

    /** Creates a field that may be text for want of values. */
    public Field(String name, Type type, String remark, boolean isTextForWantOfValues) {
        this(name, type, remark, isTextForWantOfValues, OrderCaveat.NONE);
    }

    /** Returns this field with a caveat about its order. */
    public Field with(OrderCaveat caveat) {
        return new Field(name, type, remark, isTextForWantOfValues, caveat);
    }

    /** Returns this field under another name. */
    public Field renamed(String newName) {
        return new Field(newName, type, remark, isTextForWantOfValues, orderCaveat);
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
        return Messages.visible(name + ": " + type);
    }
}

package io.dstream;

import io.dstream.internal.Inference;
import io.dstream.internal.text.Messages;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The name and type of a column, or of a field of a record. Two fields are equal if those are. */
public final class Field implements Serializable {
    private static final long serialVersionUID = 1;

    private final String name;
    private final Type type;
    final Inference inference;

    /** Creates a field with no remark. */
    public Field(String name, Type type) {
        this(name, type, Inference.NONE);
    }

    /** Creates a field with a remark. */
    public Field(String name, Type type, String remark) {
        this(name, type, Inference.remarking(remark));
    }

    Field(String name, Type type, Inference inference) {
        this.name = name;
        this.type = type;
        this.inference = inference;
    }

    /** Returns the name. */
    public String name() {
        return name;
    }

    /** Returns the type. */
    public Type type() {
        return type;
    }

    /** Returns why the source chose a type that may surprise, for error messages. It is often empty. */
    public String remark() {
        return inference.remark().toString();
    }

    /** Returns this field under another name. */
    public Field renamed(String newName) {
        return new Field(newName, type, inference);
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

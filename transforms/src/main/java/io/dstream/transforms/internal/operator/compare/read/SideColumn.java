package io.dstream.transforms.internal.operator.compare.read;

import io.dstream.Field;
import io.dstream.Type;
import io.dstream.spi.Notation;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a column on one side.
 *
 * @param field its name, and the type that the table gives it by itself
 * @param notation how it is spelt, if it comes straight from text
 * @param canBeReread whether it can be read as text instead
 * @param isReread whether it is
 */
record SideColumn(Field field, @Nullable Notation notation, boolean canBeReread, boolean isReread) {
    /** Tells whether its cells arrive as text. */
    boolean isText() {
        return isReread || field.type().equals(Type.STRING);
    }

    /** Tells whether its type is a reader's guess. Any reader that falls back on text says why in a remark. */
    boolean isInferred() {
        return notation != null
                ? !notation.isDeclared()
                : isText() && !field.remark().isEmpty();
    }

    /** Tells whether its text is known to be values and a stray word, or is a mixture that shows nothing else. */
    boolean mayBeValuesAndAWord() {
        return notation == null ? isInferred() : notation.isTextForAWord();
    }

    /** Returns the type of its values, apart from odd ones. */
    Type commonType() {
        return notation == null ? field.type() : notation.commonType();
    }
}

package io.dstream.spi;

import io.dstream.ColumnBuffer;
import io.dstream.Type;

/** How one column of a {@link TextSource} spells its values: its decimal mark, its order of day and month, its nulls. */
public interface Notation {
    /** Reads cells as values of one type. Not for use by two threads. */
    interface CellReader {
        /** Appends the value or the null that a range spells exactly, and tells whether it spells one. */
        boolean append(byte[] bytes, int start, int end, ColumnBuffer values);
    }

    /** Tells whether the user declared the type of the column. */
    boolean isDeclared();

    /** Returns the type that the values have but for odd ones, or else string. */
    Type commonType();

    /** Tells whether a word such as {@code tbd} made the column text, and nothing suggests that it holds codes. */
    boolean isTextForAWord();

    /** Returns this notation, with what it leaves open settled by that of the same column in another table. */
    Notation beside(Notation other);

    /** Tells whether {@link #beside} has overturned what the source assumed, so that the text must be read again. */
    boolean overturnsSource();

    /** Returns a reader of cells as a type other than string. */
    CellReader reader(Type type);
}

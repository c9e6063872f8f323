package io.dstream.sources.internal.block;

import java.io.IOException;

/** A place in the text of an input, which moves on by one block at a time. */
public interface TextCursor {
    /** Tells whether the place is that of the first record. */
    boolean isAtStart();

    /** Lengthens a block that starts at the place to so many bytes, and tells whether it then reaches the end of the text. */
    boolean readUpTo(int size, TextBlock block) throws IOException;

    /** Tells whether the block was left short because a pipe has no more for now. It may then be cut to nothing. */
    default boolean hasPaused() {
        return false;
    }

    /** Shortens the block, and moves to its new end. */
    void cutAt(int cut, TextBlock block);
}

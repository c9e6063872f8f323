package io.dstream.internal.convert;

import com.fasterxml.jackson.core.JsonToken;
import io.dstream.internal.text.Words;

/** The tokens of one cell of text after another. Each is copied, since a zero must follow it. */
final class JsonCells extends JsonTokens {
    /** A cell is not JSON. It has no stack trace, since a whole column may be so. */
    static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        Malformed() {
            super(null, null, false, false);
        }
    }

    private int length;

    JsonCells() {
        spansLines = true;
    }

    /** Moves to the first token of a new cell. */
    JsonToken begin(byte[] cell, int from, int to) {
        length = to - from;
        if (bytes.length < length + Words.COPY_ROOM) {
            bytes = new byte[length + length / 4 + Words.COPY_ROOM];
        }
        System.arraycopy(cell, from, bytes, 0, length);
        bytes[length] = 0;
        position = 0;
        depth = 0;
        isFirst = false;
        return nextValue();
    }

    /** Tells whether only space is left of the cell. */
    boolean isAtEnd() {
        return afterSpaces(position) == length;
    }

    @Override
    protected Malformed malformed() {
        return new Malformed();
    }

    @Override
    protected Malformed tooDeep() {
        return malformed();
    }

    @Override
    protected Malformed loneSurrogate(int surrogate) {
        return malformed();
    }
}

package io.dstream.sources.jsonl.internal;

import io.dstream.internal.text.PlainNumbers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Whole lines of one input, and what parsing found out about them. */
final class JsonlBlock {
    /** The lines, then a line feed that is not theirs, and {@link PlainNumbers#SLACK}. */
    byte[] bytes = {};

    int length;
    String inputName = "";
    boolean endsInput;

    /** The lines that end in this block, or that come before its fault. */
    int lines;

    @Nullable
    JsonlLineException fault;

    void reserve(int capacity) {
        int needed = capacity + 1 + PlainNumbers.SLACK;
        if (bytes.length < needed) {
            bytes = Arrays.copyOf(bytes, Math.max(needed, bytes.length + bytes.length / 2));
        }
    }
}

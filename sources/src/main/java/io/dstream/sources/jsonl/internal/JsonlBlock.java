package io.dstream.sources.jsonl.internal;

import io.dstream.internal.text.PlainNumbers;
import io.dstream.sources.internal.io.TextBlock;
import io.dstream.sources.internal.io.TextErrors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Whole lines of one input, followed by a line feed that is not theirs and {@link PlainNumbers#SLACK}. */
final class JsonlBlock extends TextBlock {
    String inputName = "";
    boolean isHuge;

    /** With a fault, the count of lines is of those before it. */
    @Nullable
    JsonlLineException fault;

    @Override
    protected boolean isOversized() {
        return isHuge || fault != null;
    }

    @Override
    public void throwIfFaulty() {
        if (fault != null) {
            throw TextErrors.at(inputName, firstLine + lineCount, fault.problem);
        }
    }

    void reserve(int capacity) {
        int needed = capacity + 1 + PlainNumbers.SLACK;
        if (bytes.length < needed) {
            bytes = Arrays.copyOf(bytes, Math.max(needed, bytes.length + bytes.length / 2));
        }
    }
}

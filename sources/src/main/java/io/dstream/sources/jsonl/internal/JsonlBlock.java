package io.dstream.sources.jsonl.internal;

import io.dstream.sources.internal.block.TextBlock;
import io.dstream.sources.internal.io.TextErrors;
import org.jspecify.annotations.Nullable;

/** Whole lines of one input, followed by a line feed that is not theirs and some slack. */
final class JsonlBlock extends TextBlock {
    String inputName = "";
    boolean isHuge;

    /** With a fault, the count of lines is of those before it. */
    @Nullable
    JsonlLineException fault;

    @Override
    protected boolean isOversized() {
        return isHuge;
    }

    @Override
    public void throwIfFaulty() {
        if (fault != null) {
            throw TextErrors.at(inputName, firstLine + lineCount, fault.problem);
        }
    }
}

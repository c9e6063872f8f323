package io.dstream.sources.internal.block;

import io.dstream.sources.internal.io.TextErrors;
import io.dstream.spi.Diagnostic;
import org.jspecify.annotations.Nullable;

/** A block that a {@link LineCutter} can fill. */
public abstract class LineBlock extends TextBlock {
    public String inputName = "";
    public boolean isHuge;

    /** What ended its rows early, as the words that follow the place. The count of lines is then of those before it. */
    public @Nullable Diagnostic fault;

    /** Returns the fault of a line that is longer than a limit. */
    protected Diagnostic lineTooLong(int limit) {
        return Diagnostic.of(": the line is " + TextErrors.longerThan(limit));
    }

    @Override
    public final void throwIfFaulty() {
        if (fault != null) {
            throw TextErrors.at(inputName, firstLine + lineCount, fault);
        }
    }

    @Override
    protected final boolean isOversized() {
        return isHuge;
    }
}

package io.dstream.sources.internal.block;

/** A block that a {@link LineCutter} can fill. */
public abstract class LineBlock extends TextBlock {
    public String inputName = "";
    public boolean isHuge;

    /** Forgets the fault that it had, if any. */
    protected abstract void clearFault();

    /** Takes the fault that its first line is longer than a limit. */
    protected abstract void refuseLongLine(int limit);

    @Override
    protected final boolean isOversized() {
        return isHuge;
    }
}

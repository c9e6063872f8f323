package io.dstream.sources.internal.block;

import io.dstream.Monitor;
import io.dstream.internal.exec.RunContext;
import io.dstream.sources.internal.io.InputSnapshot;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Cuts inputs from start to end, all within the turn. Compressed, recoded and piped text allows nothing else. */
final class StreamSupply<B extends TextBlock> implements BlockSupply<B>, BlockSupply.Claim<B> {
    private final BlockFormat<B> format;
    private final InputSnapshot inputs;
    private final boolean isLive;
    private @Nullable StreamCursor text;
    private BlockFormat.@Nullable Cutter<B> cutter;
    private final FilesAhead files;
    private int input;
    private long bytesOfEarlierInputs;
    private long bytesTaken;

    StreamSupply(BlockFormat<B> format) {
        this.format = format;
        this.inputs = format.inputs();
        this.isLive = format.isLive();
        this.files = new FilesAhead(format);
    }

    @Override
    public Claim<B> claim() {
        return this;
    }

    @Override
    public boolean take(B block) {
        if (isUsedUp()) {
            return false;
        }
        RunContext context = RunContext.of(format.run());
        long readBefore = context.bytesRead();
        try {
            if (text == null) {
                inputs.requireUnchanged(input);
                InputStream stream = files.open(input);
                text = new StreamCursor(
                        stream, isLive ? new LiveText(stream, inputs.list().get(input)) : null);
                cutter = format.newCutter(input, text);
            }
            Objects.requireNonNull(cutter).fill(block, format.blockSize());
        } catch (IOException failure) {
            throw InputSnapshot.unreadable(inputs.list().get(input), failure);
        }
        bytesTaken += context.bytesRead() - readBefore;
        // The count has the bytes of whatever else is being read too, and lacks those that were read ahead.
        long size = inputs.list().get(input).size();
        if (size != Monitor.UNKNOWN) {
            bytesTaken = Math.min(block.endsFile ? Long.MAX_VALUE : bytesTaken, bytesOfEarlierInputs + size);
        }
        if (block.endsFile) {
            bytesOfEarlierInputs = bytesTaken;
            inputs.requireUnchanged(input++);
            closeText();
        }
        return true;
    }

    /** The next claim would wait for the pipe, and the rows before it with it. Pipes are read by the thread that asks this. */
    @Override
    public boolean isUndecided() {
        return isLive && text != null && text.hasPaused();
    }

    @Override
    public boolean isUsedUp() {
        return input == inputs.list().size();
    }

    @Override
    public long bytesTaken() {
        return bytesTaken;
    }

    @Override
    public void close() {
        files.close();
        closeText();
    }

    private void closeText() {
        if (text != null) {
            text.close();
            text = null;
            cutter = null;
        }
    }
}

package io.dstream.sources.internal.block;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Words;
import io.dstream.sources.internal.io.FileSignatures;
import io.dstream.sources.internal.io.Input;
import java.io.IOException;

/** Cuts one input into blocks of whole lines of UTF-8. */
public class LineCutter<B extends LineBlock> implements BlockFormat.Cutter<B> {
    private final TextCursor text;
    private final Input input;
    private final String format;
    private final int blockSize;
    private final int limit;
    private final long hugeLength;

    /** Takes the name of the format, for a message. */
    public LineCutter(Input input, String format, TextCursor text, int blockSize, Run run) {
        this.input = input;
        this.format = format;
        this.text = text;
        this.limit = TextBlock.recordLimit(run);
        this.hugeLength = Math.max(4L * blockSize, MemoryBudget.of(run).slot() / 8);
        this.blockSize = blockSize;
    }

    /** Tells a block what else its format knows of the input. */
    protected void label(B block) {}

    @Override
    public void fill(B block, int size) throws IOException {
        int end = start(block, size);
        while (end == 0 && !block.endsFile && !text.hasPaused()) {
            int longer = block.length + blockSize;
            block.reserve(longer < block.bytes.length ? longer : longer + block.length / 2);
            end = readUpTo(longer, block);
        }
        cutAt(end, block);
    }

    @Override
    public boolean tryToFill(B block, int size) throws IOException {
        cutAt(start(block, size), block);
        return block.length > 0;
    }

    private int start(B block, int size) throws IOException {
        block.inputName = input.name();
        block.fault = null;
        label(block);
        block.length = 0;
        int end = readUpTo(size, block);
        if (text.isAtStart()) {
            FileSignatures.requireText(input, block.bytes, block.length, format);
        }
        return end;
    }

    /** Returns where the block can be cut, or 0. */
    private int readUpTo(int size, B block) throws IOException {
        int from = block.length;
        block.endsFile = text.readUpTo(size, block);
        if (block.length > limit && endOfLastLine(block.bytes, 0, limit + 1) == 0) {
            block.fault = block.lineTooLong(limit);
            block.endsFile = true;
            return 0;
        }
        return block.endsFile ? block.length : endOfLastLine(block.bytes, from, block.length);
    }

    private void cutAt(int end, B block) {
        block.isHuge = block.length > hugeLength;
        text.cutAt(end, block);
        block.bytes[end] = '\n';
    }

    /** Returns 0 if no line ends among the new bytes. A CR at the very end may yet be followed by LF. */
    private static int endOfLastLine(byte[] bytes, int from, int to) {
        int feed = Words.lastIndexOf(bytes, from, to, (byte) '\n');
        if (feed >= from) {
            return feed + 1;
        }
        int start = Math.max(from - 1, 0);
        int carriageReturn = Words.lastIndexOf(bytes, start, to - 1, (byte) '\r');
        return carriageReturn >= start ? carriageReturn + 1 : 0;
    }
}

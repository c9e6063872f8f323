package io.dstream.sources.jsonl.internal;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Words;
import io.dstream.sources.internal.io.BlockReader;
import io.dstream.sources.internal.io.DecodedText;
import io.dstream.sources.internal.io.FileSignatures;
import io.dstream.sources.internal.io.Input;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.IOUtils;

/** Cuts one input into blocks of whole lines of UTF-8. JSON has no bare line break in a string, so any one will do. */
final class JsonlBlockCutter implements BlockReader.Cutter<JsonlBlock> {
    private final InputStream text;
    private final Input input;
    private final int blockSize;
    private final int limit;
    private final long hugeLength;

    /** The start of a line that the block before did not finish. */
    private final byte[] carried;

    private int carriedLength;
    private boolean isAtStart = true;

    JsonlBlockCutter(Input input, int blockSize, Run run) throws IOException {
        this.input = input;
        this.limit = BlockReader.recordLimit(run);
        this.hugeLength = Math.max(4L * blockSize, MemoryBudget.of(run).slot() / 8);
        this.blockSize = blockSize;
        this.carried = new byte[blockSize];
        this.text =
                DecodedText.open(
                        new BufferedInputStream(input.open(run)), StandardCharsets.UTF_8, CodingErrorAction.REPORT)
                        .stream();
    }

    @Override
    public void fill(JsonlBlock block) throws IOException {
        block.inputName = input.name();
        block.fault = null;
        block.reserve(carriedLength + blockSize);
        System.arraycopy(carried, 0, block.bytes, 0, carriedLength);
        int length = carriedLength;
        int end = 0;
        block.endsFile = false;
        while (end == 0 && !block.endsFile) {
            block.reserve(length + blockSize);
            int from = length;
            length += text.readNBytes(block.bytes, from, blockSize);
            if (isAtStart) {
                FileSignatures.requireText(input, block.bytes, length, "jsonl");
                isAtStart = false;
            }
            block.endsFile = length < from + blockSize;
            end = block.endsFile ? length : endOfLastLine(block.bytes, from, length);
            if (length > limit && endOfLastLine(block.bytes, 0, limit + 1) == 0) {
                block.fault = JsonlLineException.lineTooLong(limit);
                block.endsFile = true;
                length = 0;
                end = 0;
            }
        }
        carriedLength = length - end;
        System.arraycopy(block.bytes, end, carried, 0, carriedLength);
        block.length = end;
        block.isHuge = end > hugeLength;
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

    @Override
    public void close() {
        IOUtils.closeQuietly(text);
    }
}

package io.dstream.sources.jsonl.internal;

import io.dstream.Run;
import io.dstream.internal.convert.JsonTokens;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Words;
import io.dstream.sources.internal.block.BlockFormat;
import io.dstream.sources.internal.block.TextBlock;
import io.dstream.sources.internal.block.TextCursor;
import io.dstream.sources.internal.io.FileSignatures;
import io.dstream.sources.internal.io.Input;
import java.io.IOException;

/**
 * Cuts JSON whose objects may span lines into blocks, each of which ends with the closing brace of a row. It follows only strings
 * and braces, and leaves all faults to be found among the tokens.
 */
final class MultilineCutter implements BlockFormat.Cutter<JsonlBlock> {
    private static final long QUOTES = Words.repeat('"');
    private static final long BACKSLASHES = Words.repeat('\\');
    private static final long OPENING_BRACES = Words.repeat('{');
    private static final long CLOSING_BRACES = Words.repeat('}');

    private final TextCursor text;
    private final Input input;
    private final int blockSize;
    private final int limit;
    private final long hugeLength;

    /** Only an array is cut from anywhere but its start. */
    private JsonLayout layout = JsonLayout.ARRAY;

    // How far the block has been followed, and what holds there.
    private int position;
    private boolean isInString;
    private int depth;
    private int leastDepth;
    private int endOfLastRow;

    MultilineCutter(Input input, TextCursor text, int blockSize, Run run) {
        this.input = input;
        this.text = text;
        this.blockSize = blockSize;
        this.limit = TextBlock.recordLimit(run);
        this.hugeLength = Math.max(4L * blockSize, MemoryBudget.of(run).slot() / 8);
    }

    @Override
    public void fill(JsonlBlock block, int size) throws IOException {
        start(block, size);
        follow(block);
        while (endOfLastRow == 0 && !block.endsFile && block.length <= limit) {
            int longer = block.length + blockSize;
            block.reserve(longer < block.bytes.length ? longer : longer + block.length / 2);
            block.endsFile = text.readUpTo(longer, block);
            follow(block);
        }
        if (endOfLastRow == 0 && !block.endsFile) {
            // The tokens may yet show a stray quote or brace to be the cause.
            block.limitExceeded = limit;
            block.endsFile = true;
        }
        cut(block);
    }

    @Override
    public boolean tryToFill(JsonlBlock block, int size) throws IOException {
        start(block, size);
        boolean isInRow = ",[]".indexOf(firstSymbol(block)) < 0;
        if (isInRow) {
            position = endOfFirstKey(block);
        }
        follow(block);
        if (isInRow && leastDepth == 0) {
            return false;
        }
        cut(block);
        return block.length > 0;
    }

    private void start(JsonlBlock block, int size) throws IOException {
        block.inputName = input.name();
        block.fault = null;
        block.limitExceeded = 0;
        block.length = 0;
        block.startsFile = text.isAtStart();
        block.endsFile = text.readUpTo(size, block);
        if (block.startsFile) {
            FileSignatures.requireText(input, block.bytes, block.length, "json");
        }
        position = 0;
        isInString = false;
        depth = 0;
        leastDepth = 0;
        endOfLastRow = 0;
    }

    private static int firstSymbol(JsonlBlock block) {
        int at = 0;
        while (at < block.length && JsonTokens.isSpace(block.bytes[at])) {
            at++;
        }
        return at < block.length ? block.bytes[at] : ',';
    }

    /** Returns a position that is very likely outside strings. */
    private static int endOfFirstKey(JsonlBlock block) {
        int at = 2;
        while (at < block.length
                && (block.bytes[at] != ':' || block.bytes[at - 1] != '"' || block.bytes[at - 2] == '\\')) {
            at++;
        }
        return at;
    }

    private void follow(JsonlBlock block) {
        while (position < block.length) {
            skipPlainWords(block.bytes, block.length - Long.BYTES);
            followByte(block.bytes[position++]);
        }
    }

    /** Moves to the next brace or backslash, or to near the end, and keeps count of the quotes on the way. */
    private void skipPlainWords(byte[] bytes, int last) {
        int at = position;
        long quotes = 0;
        for (; at < last; at += Long.BYTES) {
            long word = Words.read(bytes, at);
            long special = Words.firstMatch(word, OPENING_BRACES)
                    | Words.firstMatch(word, CLOSING_BRACES)
                    | Words.firstMatch(word, BACKSLASHES);
            long others = word ^ QUOTES;
            long found = ~(((others & ~Words.HIGH_BITS) + ~Words.HIGH_BITS) | others) & Words.HIGH_BITS;
            if (special != 0) {
                quotes ^= found & (Long.lowestOneBit(special) - 1);
                at += Long.numberOfTrailingZeros(special) >>> 3;
                break;
            }
            quotes ^= found;
        }
        isInString ^= (Long.bitCount(quotes) & 1) == 1;
        position = at;
    }

    private void followByte(byte next) {
        if (next == '"') {
            isInString = !isInString;
        } else if (isInString) {
            position += next == '\\' ? 1 : 0;
        } else if (next == '{') {
            depth++;
        } else if (next == '}' && --depth <= leastDepth) {
            leastDepth = depth;
            endOfLastRow = position;
        }
    }

    private void cut(JsonlBlock block) {
        if (block.startsFile) {
            layout = firstSymbol(block) == '[' ? JsonLayout.ARRAY : JsonLayout.SEQUENCE;
        }
        int end = block.endsFile ? block.length : endOfLastRow;
        block.layout = layout;
        block.isHuge = block.length > hugeLength;
        text.cutAt(end, block);
        block.bytes[end] = 0;
    }
}

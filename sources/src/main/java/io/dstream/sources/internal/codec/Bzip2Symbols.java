package io.dstream.sources.internal.codec;

import static io.dstream.sources.internal.codec.Bzip2Input.require;

import io.dstream.internal.text.Words;
import java.io.IOException;
import java.util.Arrays;

/** Undoes the Huffman codes, the runs and the moves to the front of a block of bzip2, which leaves its bytes in sorted order. */
final class Bzip2Symbols {
    private static final int VALUES = 1 << Byte.SIZE;
    private static final int MOST_CODES = 6;
    private static final int LONGEST_WORD = 20;

    /** So many symbols in a row have the same code. */
    private static final int GROUP = 50;

    /** The symbols below this are the digits of a run. */
    private static final int FIRST_MOVE = 2;

    final int[] counts = new int[VALUES];
    byte[] block = {};
    int length;
    int origin;

    private final BitInput bits;
    private final Code[] codes = new Code[MOST_CODES];

    /** The values in use, the latest first. */
    private final byte[] recent = new byte[VALUES];

    private byte[] selectors = {};
    private int endSymbol;
    private int capacity;
    private int run;
    private int runDigit;

    Bzip2Symbols(BitInput bits) {
        this.bits = bits;
        Arrays.setAll(codes, index -> new Code());
    }

    /** Reads a block from the place of its origin on. */
    void readBlock(int largest) throws IOException {
        origin = (int) bits.take(24);
        readValuesInUse();
        int codeCount = (int) bits.take(3);
        require(codeCount >= 2 && codeCount <= MOST_CODES);
        readSelectors(codeCount);
        for (int index = 0; index < codeCount; index++) {
            codes[index].read(bits, endSymbol + 1);
        }
        capacity = largest;
        Arrays.fill(counts, 0);
        length = 0;
        run = 0;
        runDigit = 1;
        for (int group = 0; ; group++) {
            require(group < selectors.length);
            bits.fill();
            reserve(length + GROUP);
            if (readGroup(codes[selectors[group]])) {
                break;
            }
        }
        bits.fill();
        require(length <= capacity && origin < length);
    }

    /** Arrays grow with the block, since most files of a long list are far shorter than the blocks that they allow. */
    private void reserve(int bytes) throws IOException {
        require(bytes <= capacity + GROUP);
        if (block.length < bytes + Long.BYTES) {
            block = Arrays.copyOf(block, Math.min(4 * bytes, capacity + GROUP) + Long.BYTES);
        }
    }

    private void readValuesInUse() throws IOException {
        int used = 0;
        long ranges = bits.take(16);
        for (int range = 0; range < 16; range++) {
            long members = (ranges >>> (15 - range) & 1) == 0 ? 0 : bits.take(16);
            for (int member = 0; member < 16; member++) {
                if ((members >>> (15 - member) & 1) != 0) {
                    recent[used++] = (byte) (range * 16 + member);
                }
            }
        }
        require(used > 0);
        endSymbol = used + 1;
    }

    private void readSelectors(int codeCount) throws IOException {
        selectors = new byte[(int) bits.take(15)];
        long order = 0x05_04_03_02_01_00L;
        for (int index = 0; index < selectors.length; index++) {
            bits.fill();
            int rank = Long.numberOfLeadingZeros(~BitInput.peek(bits.bytes, bits.position));
            require(rank < codeCount);
            bits.position += rank + 1;
            order = moveToFront(order, rank);
            selectors[index] = (byte) order;
        }
    }

    private static long moveToFront(long word, int rank) {
        int shift = rank * Byte.SIZE;
        long moved = ~(-256L << shift);
        return (word & ~moved) | ((word << Byte.SIZE) & moved) | ((word >>> shift) & 0xFF);
    }

    /** Tells whether the block has ended. */
    private boolean readGroup(Code code) throws IOException {
        byte[] input = bits.bytes;
        int position = bits.position;
        int symbol = 0;
        for (int left = GROUP; left > 0 && symbol != endSymbol; left--) {
            int entry = code.decode(BitInput.peek(input, position));
            position += entry & 0xFF;
            symbol = entry >>> Byte.SIZE;
            if (symbol < FIRST_MOVE) {
                run += runDigit << symbol;
                runDigit <<= 1;
                require(run <= capacity);
            } else {
                if (run > 0) {
                    endRun();
                }
                if (symbol != endSymbol) {
                    byte value = moveToFront(symbol - 1);
                    block[length++] = value;
                    counts[value & 0xFF]++;
                }
            }
        }
        bits.position = position;
        return symbol == endSymbol;
    }

    private void endRun() throws IOException {
        require(length + run <= capacity);
        reserve(length + run + GROUP);
        byte value = recent[0];
        if (run <= Long.BYTES) {
            Words.write(block, length, Words.repeat(value));
        } else {
            Arrays.fill(block, length, length + run, value);
        }
        counts[value & 0xFF] += run;
        length += run;
        run = 0;
        runDigit = 1;
    }

    private byte moveToFront(int rank) {
        byte value = recent[rank];
        long carried = value & 0xFF;
        int at = 0;
        for (; rank - at >= Long.BYTES; at += Long.BYTES) {
            long word = Words.read(recent, at);
            Words.write(recent, at, word << Byte.SIZE | carried);
            carried = word >>> -Byte.SIZE;
        }
        Words.write(recent, at, (moveToFront(Words.read(recent, at), rank - at) & ~0xFFL) | carried);
        return value;
    }

    /** A canonical Huffman code. An entry is a symbol, and in its lowest byte the length of its word. */
    private static final class Code {
        private static final int TABLE_BITS = 10;

        private final int[] shortWords = new int[1 << TABLE_BITS];

        // The words in their order, each as the least number of the longest length that starts with it.
        private final int[] starts = new int[VALUES + FIRST_MOVE + 1];
        private final int[] entries = new int[VALUES + FIRST_MOVE];
        private int words;

        void read(BitInput bits, int symbols) throws IOException {
            int length = (int) bits.take(5);
            for (int symbol = 0; symbol < symbols; symbol++) {
                for (require(length >= 1 && length <= LONGEST_WORD); bits.take(1) == 1; ) {
                    length += bits.take(1) == 0 ? 1 : -1;
                    require(length >= 1 && length <= LONGEST_WORD);
                }
                entries[symbol] = length << Short.SIZE | symbol;
            }
            Arrays.sort(entries, 0, symbols);
            Arrays.fill(shortWords, 0);
            words = symbols;
            for (int word = 0; word < words; word++) {
                int size = entries[word] >>> Short.SIZE;
                entries[word] = (entries[word] & 0xFFFF) << Byte.SIZE | size;
                starts[word + 1] = starts[word] + (1 << (LONGEST_WORD - size));
                require(starts[word + 1] <= 1 << LONGEST_WORD);
                if (size <= TABLE_BITS) {
                    int shift = LONGEST_WORD - TABLE_BITS;
                    Arrays.fill(shortWords, starts[word] >>> shift, starts[word + 1] >>> shift, entries[word]);
                }
            }
        }

        int decode(long next) throws IOException {
            int entry = shortWords[(int) (next >>> -TABLE_BITS)];
            return entry != 0 ? entry : decodeLong((int) (next >>> -LONGEST_WORD));
        }

        private int decodeLong(int next) throws IOException {
            require(next < starts[words]);
            int hit = Arrays.binarySearch(starts, 0, words, next);
            return entries[hit < 0 ? -hit - 2 : hit];
        }
    }
}

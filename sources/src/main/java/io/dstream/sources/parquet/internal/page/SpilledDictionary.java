package io.dstream.sources.parquet.internal.page;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.internal.text.Words;
import io.dstream.sources.internal.codec.ScratchFile;
import io.dstream.sources.parquet.internal.convert.PhysicalConverter;
import io.dstream.sources.parquet.internal.metadata.LeafStorage;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;

/** A dictionary that lies on disk for want of memory, in blocks of plain values. One lookup reads no block twice. */
final class SpilledDictionary {
    private static final int BLOCK_BYTES = 1 << 13;

    private final ScanMemory memory;
    private final ScratchFile.Slot slot;
    private final int width;
    private final LeafStorage storage;
    private final ColumnBuffer found;
    private long position;
    private int blocks;

    /** Where each block starts, and then where the last one ends. */
    private int[] firstEntries = {0};

    private int[] firstBytes = {0};

    SpilledDictionary(LeafStorage storage, ScanMemory memory) {
        this.memory = memory;
        this.slot = memory.spill.new Slot();
        this.width = storage.width();
        this.storage = storage;
        this.found = ColumnBuffer.of(storage.type());
    }

    /** Replaces the entries by those of a page, and returns the bytes of the longest. */
    int load(PageBytes page, int count) {
        position = slot.reserve(page.remaining());
        blocks = 0;
        long blockLimit = Math.min(BLOCK_BYTES, memory.pageBytes);
        int longest = Math.max(width, 1);
        ByteArrayOutputStream block = new ByteArrayOutputStream();
        for (int entry = 0; entry < count; ) {
            int entries = width == 0 ? 1 : (int) Math.max(1, Math.min(count - entry, blockLimit / width));
            int length = width == 0 ? prefixedLength(page) : entries * width;
            page.requireValue(length);
            block.write(page.bytes, page.position, length);
            page.position += length;
            entry += entries;
            longest = Math.max(longest, length / entries);
            if (width > 0 || block.size() >= blockLimit || entry == count) {
                addBlock(block.toByteArray(), entry);
                block.reset();
            }
        }
        return longest;
    }

    private static int prefixedLength(PageBytes page) {
        page.require(Integer.BYTES);
        int length = (int) Words.read(page.bytes, page.position);
        return length < 0 ? length : length + Integer.BYTES;
    }

    private void addBlock(byte[] block, int endEntry) {
        memory.spill.write(position + firstBytes[blocks], block, block.length);
        if (++blocks == firstEntries.length) {
            firstEntries = Arrays.copyOf(firstEntries, 2 * blocks);
            firstBytes = Arrays.copyOf(firstBytes, 2 * blocks);
        }
        firstEntries[blocks] = endEntry;
        firstBytes[blocks] = firstBytes[blocks - 1] + block.length;
    }

    /** Returns the entries that some indexes name, and changes the indexes to rows of that column. */
    Column lookUp(int[] indexes, int count) {
        // These are not kept, since thousands of leaves may have such a dictionary.
        PageBytes bytes = new PageBytes(memory);
        PageDecoder decoder = new PlainDecoder(bytes, new PhysicalConverter(storage));
        long[] order = new long[count];
        for (int row = 0; row < count; row++) {
            order[row] = (long) indexes[row] << Integer.SIZE | row;
        }
        Arrays.sort(order, 0, count);
        found.clear();
        for (int next = 0; next < count; ) {
            int hit = Arrays.binarySearch(firstEntries, 0, blocks, entryOf(order[next]));
            int block = hit < 0 ? -hit - 2 : hit;
            Column entries = readBlock(block, bytes, decoder);
            for (; next < count && entryOf(order[next]) < firstEntries[block + 1]; next++) {
                int row = entryOf(order[next]) - firstEntries[block];
                found.append(entries, row, row + 1);
                indexes[(int) order[next]] = next;
            }
        }

        return found.column();
    }

    private static int entryOf(long entryAndRow) {
        return (int) (entryAndRow >>> Integer.SIZE);
    }

    private Column readBlock(int block, PageBytes bytes, PageDecoder decoder) {
        int length = firstBytes[block + 1] - firstBytes[block];
        memory.spill.read(position + firstBytes[block], bytes.fill(length), 0, length);
        return decoder.read(firstEntries[block + 1] - firstEntries[block], length);
    }
}

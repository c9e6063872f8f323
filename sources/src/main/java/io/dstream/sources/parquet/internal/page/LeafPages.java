package io.dstream.sources.parquet.internal.page;

import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.thrift.ColumnChunk;
import io.dstream.sources.parquet.internal.thrift.PageHeader;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** The pages of a leaf in one row group, as their headers describe them, where each can be held whole. */
public final class LeafPages {
    final ParquetInput file;
    final Leaf leaf;
    final ScanMemory memory;

    private final List<HeldDataPage> pages = new ArrayList<>();
    private @Nullable HeldDictionary dictionary;
    private long heaviest;
    private long rowsFound;

    private LeafPages(ParquetInput file, Leaf leaf, ScanMemory memory) {
        this.file = file;
        this.leaf = leaf;
        this.memory = memory;
    }

    /**
     * Reads the headers, or returns null if the leaf must be read as a stream: it is nested, its pages are too large or more than
     * so many, or something is odd. The stream then reports any damage, after the rows before it.
     */
    public static @Nullable LeafPages find(
            ParquetInput file, Leaf leaf, ColumnChunk chunk, long mostPages, ScanMemory memory) {
        if (leaf.isNested() || !memory.holdsPages) {
            return null;
        }
        LeafPages column = new LeafPages(file, leaf, memory);
        try {
            for (long position = chunk.firstPage(); column.rowsFound < chunk.entries; ) {
                PageHeader header = PageHeader.read(file, position, chunk.codec);
                position = header.end();
                if (!column.add(header, chunk.entries) || column.pages.size() > mostPages || !column.fits()) {
                    return null;
                }
            }
            return column;
        } catch (ParquetDecodingException odd) {
            return null;
        }
    }

    private boolean add(PageHeader header, long rows) {
        if (Math.max(header.storedLength, header.plainLength) > memory.pageBytes || header.entries < 0) {
            return false;
        }
        if (header.type == PageType.DICTIONARY_PAGE) {
            boolean isFirst = dictionary == null && pages.isEmpty();
            dictionary = new HeldDictionary(this, header, rows);
            return isFirst;
        }
        // No header tells how long values that share their prefixes become.
        if (header.entries == 0
                || header.entries > rows - rowsFound
                || header.encoding == Encoding.DELTA_BYTE_ARRAY
                || (isIndexes(header.encoding) && dictionary == null)) {
            return false;
        }
        HeldDataPage page = new HeldDataPage(this, header, isIndexes(header.encoding) ? dictionary : null, rowsFound);
        pages.add(page);
        rowsFound += header.entries;
        heaviest = Math.max(heaviest, page.weight);
        return true;
    }

    static boolean isIndexes(Encoding encoding) {
        return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
    }

    private boolean fits() {
        return peakWeight() + (long) pages.size() * HeldPage.OVERHEAD <= memory.pageBytes;
    }

    /** Returns the most memory that the pages of any one row take. */
    public long peakWeight() {
        return heaviest + (dictionary == null ? 0 : dictionary.weight);
    }

    public @Nullable HeldDictionary dictionary() {
        return dictionary;
    }

    public HeldDataPage pageAt(long row) {
        int low = 0;
        for (int high = pages.size() - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (pages.get(middle).endRow <= row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return pages.get(low);
    }

    public List<HeldDataPage> pages() {
        return pages;
    }
}

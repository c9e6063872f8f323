package io.dstream.sources.parquet.internal.page;

import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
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
            PageWalker walker = new PageWalker(file, chunk);
            while (column.rowsFound < walker.entries) {
                if (!column.add(walker.next(), walker.entries) || column.pages.size() > mostPages || !column.fits()) {
                    return null;
                }
            }
            return column;
        } catch (ParquetDecodingException odd) {
            return null;
        }
    }

    private boolean add(StoredPage stored, long rows) {
        PageHeader header = stored.header();
        if (Math.max(header.compressed_page_size, header.uncompressed_page_size) > memory.pageBytes) {
            return false;
        } else if (header.type == PageType.DATA_PAGE && header.data_page_header != null) {
            header.data_page_header.unsetStatistics();
            return add(stored, header.data_page_header.encoding, header.data_page_header.num_values, rows);
        } else if (header.type == PageType.DATA_PAGE_V2 && header.data_page_header_v2 != null) {
            header.data_page_header_v2.unsetStatistics();
            return add(stored, header.data_page_header_v2.encoding, header.data_page_header_v2.num_values, rows);
        } else if (header.type == PageType.DICTIONARY_PAGE && header.dictionary_page_header != null) {
            int size = header.dictionary_page_header.num_values;
            boolean isFirst = dictionary == null && pages.isEmpty();
            dictionary = new HeldDictionary(this, stored, size, rows);
            return isFirst && size >= 0;
        }
        return false;
    }

    private boolean add(StoredPage stored, Encoding encoding, int count, long rows) {
        // No header tells how long values that share their prefixes become.
        if (count <= 0
                || count > rows - rowsFound
                || encoding == Encoding.DELTA_BYTE_ARRAY
                || (isIndexes(encoding) && dictionary == null)) {
            return false;
        }
        HeldDataPage page =
                new HeldDataPage(this, stored, encoding, isIndexes(encoding) ? dictionary : null, rowsFound, count);
        pages.add(page);
        rowsFound += count;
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

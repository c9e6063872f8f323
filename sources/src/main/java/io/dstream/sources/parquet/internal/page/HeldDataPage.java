package io.dstream.sources.parquet.internal.page;

import io.dstream.sources.parquet.internal.metadata.LeafStorage;
import io.dstream.sources.parquet.internal.thrift.PageHeader;
import java.util.Objects;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** A page of a leaf that is not nested, of which any rows can be decoded without those before them. */
public final class HeldDataPage extends HeldPage {
    /** The dictionary that its values are indexes into, if they are. */
    public final @Nullable HeldDictionary dictionary;

    /**
     * Whether its rows are copied rather than point into it or its dictionary. The buffers of a lane keep what they last pointed
     * to, so in the end each lane may keep another page.
     */
    final boolean isCopied;

    private final boolean isOptional;
    private @Nullable PageBytes bytes;
    private @Nullable PageValues values;

    /** A bit for each row that has a value, unless all do. */
    private long @Nullable [] present;

    /** For each word of those bits, the number of values before it. */
    private int[] valuesBefore = {};

    HeldDataPage(LeafPages column, PageHeader header, @Nullable HeldDictionary dictionary, long firstRow) {
        super(column, header, firstRow, firstRow + header.entries, weight(column.leaf.storage(), header));
        this.dictionary = dictionary;
        LeafStorage storage = column.leaf.storage();
        boolean isPointedAt = storage.isBytes() || (dictionary == null && !isPlainBytes(storage, header.encoding));
        long kept = dictionary == null ? weight : dictionary.weight;
        this.isCopied = isPointedAt && kept * column.memory.lanes > column.memory.pageBytes;
        this.isOptional = column.leaf.levels().defined() > 0;
    }

    private static long weight(LeafStorage storage, PageHeader header) {
        Encoding encoding = header.encoding;
        int rows = header.entries;
        int length = header.plainLength;
        long bytes = length + rows / 4L;
        if (isPlainBytes(storage, encoding)) {
            return bytes + (storage.width() == 0 ? Math.min((long) rows * Integer.BYTES, length) : 0);
        }
        return LeafPages.isIndexes(encoding) ? bytes : bytes + PageValues.Decoded.weight(storage, rows, length);
    }

    private static boolean isPlainBytes(LeafStorage storage, Encoding encoding) {
        return encoding == Encoding.PLAIN && !storage.isBool();
    }

    /** Returns about the bytes of one value, going by the headers. */
    public long bytesPerRow() {
        PageHeader ofValues = dictionary == null ? header : dictionary.header;
        return ofValues.plainLength / Math.max(ofValues.entries, 1);
    }

    @Override
    void load(PageReader reader, ScanMemory memory) {
        bytes = reader.data;
        int rows = header.entries;
        reader.openAlone(header);
        int count = isOptional ? findValues(reader.definitions.readBits(rows), rows) : rows;
        LeafStorage storage = reader.converter.storage;
        if (count > 0 && dictionary != null) {
            values = new PageValues.Indexes(reader.data, count, dictionary);
        } else if (count > 0 && isPlainBytes(storage, header.encoding)) {
            values = storage.width() == 0
                    ? PageValues.Prefixed.of(reader.data, count, memory.pool)
                    : PageValues.Fixed.of(reader.data, count, storage.width());
        } else {
            values = PageValues.Decoded.of(reader.values(), reader, count, memory);
            reader.close();
        }
    }

    /** Returns the number of values. */
    private int findValues(long @Nullable [] bits, int rows) {
        if (bits == null) {
            return rows;
        }
        int[] before = new int[bits.length];
        int count = 0;
        for (int word = 0; word < bits.length; word++) {
            before[word] = count;
            count += Long.bitCount(bits[word]);
        }
        if (count < rows) {
            present = bits;
            valuesBefore = before;
        }
        return count;
    }

    /** Returns the values, which leave out the nulls. Call it before the methods below. */
    PageValues values() {
        require();
        return Objects.requireNonNull(values);
    }

    long @Nullable [] present() {
        return present;
    }

    /** Returns how many values come before a row of the page, or before its end. */
    int valuesBefore(int row) {
        return present == null ? row : valuesBefore[row >>> 6] + Long.bitCount(present[row >>> 6] & ~(-1L << row));
    }

    @Override
    void free(PagePool pool) {
        if (values instanceof PageValues.Decoded decoded) {
            pool.giveBack(decoded.buffer());
        } else if (values instanceof PageValues.Prefixed text) {
            pool.giveBack(text.bounds());
        }
        if (bytes != null) {
            bytes.release();
        }
        bytes = null;
        values = null;
        present = null;
        valuesBefore = new int[0];
    }
}

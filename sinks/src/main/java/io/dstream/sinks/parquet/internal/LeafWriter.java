package io.dstream.sinks.parquet.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sources.parquet.internal.metadata.ParquetFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;

/** Encodes the pages of one leaf, and holds them, compressed, until their row group is written. */
final class LeafWriter {
    private final ParquetSchema.Leaf leaf;
    private final ParquetCodec codec;
    private final long dictionaryLimit;
    private final Shredder shredder;
    private final DictionaryEncoder dictionary;
    private final PageBuffer page = new PageBuffer();
    private final PageBuffer compressed = new PageBuffer();
    private final List<byte[]> stored = new ArrayList<>();
    private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
    private LeafStatistics bounds;
    private long entries;
    private long nulls;
    private long plainBytes;
    private long storedBytes;
    private long largestPage;

    LeafWriter(ParquetSchema.Leaf leaf, ParquetCodec codec, long dictionaryLimit) {
        this.leaf = leaf;
        this.codec = codec;
        this.dictionaryLimit = dictionaryLimit;
        shredder = new Shredder(leaf);
        dictionary = new DictionaryEncoder(leaf.type(), dictionaryLimit);
        bounds = new LeafStatistics(leaf.type());
    }

    /** Returns a writer of the same leaf with no buffers yet. Call it between row groups. */
    LeafWriter renewed() {
        return new LeafWriter(leaf, codec, dictionaryLimit);
    }

    void addPage(Chunk rows) {
        page.size = 0;
        Column values = shredder.shred(rows, page);
        Column added = dictionary.encode(values, page);
        if (added == null) {
            PlainEncoder.write(values, page);
        }
        bounds.include(added == null ? values : added);
        Encoding encoding = added == null ? Encoding.PLAIN : Encoding.RLE_DICTIONARY;
        encodings.add(encoding);
        entries += shredder.entries();
        nulls += shredder.entries() - values.size();
        largestPage =
                Math.max(largestPage, ValueBytes.of(values, 0, values.size()) + shredder.entries() - values.size());
        store(new PageHeader()
                .setType(PageType.DATA_PAGE)
                .setData_page_header(new DataPageHeader(shredder.entries(), encoding, Encoding.RLE, Encoding.RLE)));
    }

    private void store(PageHeader header) {
        PageCompressor.compress(codec, page, compressed);
        CRC32 checksum = new CRC32();
        checksum.update(compressed.array, 0, compressed.size);
        byte[] encoded = ParquetFormat.encode(header.setUncompressed_page_size(page.size)
                .setCompressed_page_size(compressed.size)
                .setCrc((int) checksum.getValue()));
        byte[] whole = Arrays.copyOf(encoded, encoded.length + compressed.size);
        System.arraycopy(compressed.array, 0, whole, encoded.length, compressed.size);
        stored.add(whole);
        plainBytes += encoded.length + page.size;
        storedBytes += whole.length;
    }

    long storedBytes() {
        return storedBytes;
    }

    /** Returns the most bytes that the values of one page have taken in memory. */
    long largestPage() {
        return largestPage;
    }

    /** Hands over the pages, which go at a position in the file, returns their description, and starts over. */
    ColumnMetaData finishGroup(long position, Consumer<byte[]> out) {
        ColumnMetaData metadata = new ColumnMetaData().setData_page_offset(position);
        if (encodings.contains(Encoding.RLE_DICTIONARY)) {
            page.size = 0;
            PlainEncoder.write(dictionary.entries(), page);
            store(new PageHeader()
                    .setType(PageType.DICTIONARY_PAGE)
                    .setDictionary_page_header(
                            new DictionaryPageHeader(dictionary.entries().size(), Encoding.PLAIN)));
            Collections.rotate(stored, 1);
            encodings.add(Encoding.PLAIN);
            metadata.setDictionary_page_offset(position).setData_page_offset(position + stored.get(0).length);
        }
        stored.forEach(out);
        metadata.setType(leaf.element().type)
                .setPath_in_schema(leaf.path())
                .setEncodings(List.copyOf(encodings))
                .setCodec(PageCompressor.id(codec))
                .setNum_values(entries)
                .setTotal_uncompressed_size(plainBytes)
                .setTotal_compressed_size(storedBytes)
                .setStatistics(bounds.toStatistics().setNull_count(nulls));
        startOver();
        return metadata;
    }

    private void startOver() {
        stored.clear();
        encodings.retainAll(Set.of(Encoding.RLE));
        dictionary.clear();
        bounds = new LeafStatistics(leaf.type());
        entries = 0;
        nulls = 0;
        plainBytes = 0;
        storedBytes = 0;
    }
}

package io.dstream.sources.parquet.internal.page;

import io.dstream.sources.parquet.internal.convert.PhysicalConverter;
import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.LeafStorage;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** Walks the pages of a leaf in one row group after another, and sets up the decoders of each. */
public final class PageReader implements AutoCloseable {
    public final RleDecoder repetitions;
    public final RleDecoder definitions;

    final PhysicalConverter converter;

    /** The open page, from its values on. */
    final PageBytes data;

    private final ParquetInput file;
    private final Leaf leaf;
    private final PageLoader loader;
    private final DictionaryDecoder dictionary;
    private PageDecoder values;
    private @Nullable PageWalker walker;
    private long entriesLeft;

    public PageReader(ParquetInput file, Leaf leaf, ScanMemory memory) {
        this.file = file;
        this.leaf = leaf;
        repetitions = new RleDecoder(leaf.levels().repetition());
        definitions = new RleDecoder(leaf.levels().defined());
        converter = new PhysicalConverter(leaf.storage());
        data = new PageBytes(memory);
        loader = new PageLoader(file, memory);
        dictionary = new DictionaryDecoder(leaf.storage(), memory);
        values = dictionary;
    }

    public void start(ColumnChunk chunk) {
        walker = new PageWalker(file, chunk);
        entriesLeft = walker.entries;
        dictionary.forget();
    }

    public boolean remain() {
        return entriesLeft > 0;
    }

    /** Moves to the next page that has entries, and returns how many. */
    public int next() {
        while (true) {
            int entries = open(Objects.requireNonNull(walker).next());
            if (entries > 0) {
                entriesLeft -= entries;
                return entries;
            }
        }
    }

    public PageDecoder values() {
        return values;
    }

    /** Opens a page of so many entries without those before it. */
    void openAlone(StoredPage page, int entries) {
        entriesLeft = entries;
        open(page);
    }

    private int open(StoredPage page) {
        return switch (page.header().type) {
            case DICTIONARY_PAGE -> {
                dictionary.load(data, converter, openDictionary(page));
                yield 0;
            }
            case DATA_PAGE -> openVersion1(page.header(), page.start(), page.codec());
            case DATA_PAGE_V2 -> openVersion2(page.header(), page.start(), page.codec());
            case INDEX_PAGE -> 0;
        };
    }

    /** Loads the plain values of a dictionary, and returns their number. */
    int openDictionary(StoredPage stored) {
        PageHeader header = stored.header();
        DictionaryPageHeader page =
                ParquetDecodingException.required(header.dictionary_page_header, "the header of a dictionary");
        if (page.encoding != Encoding.PLAIN && page.encoding != Encoding.PLAIN_DICTIONARY) {
            throw ParquetDecodingException.unsupported("a dictionary in the encoding " + page.encoding);
        }
        loader.load(header, stored.start(), 0, stored.codec(), data);
        ParquetDecodingException.damageUnless(
                page.num_values >= 0 && page.num_values <= (long) data.remaining() * Byte.SIZE,
                "the size of a dictionary is out of range");
        return page.num_values;
    }

    private int openVersion1(PageHeader header, long start, CompressionCodec codec) {
        DataPageHeader page = ParquetDecodingException.required(header.data_page_header, "the header of a page");
        loader.load(header, start, 0, codec, data);
        if (hasEntries(page.num_values)) {
            if (leaf.levels().repetition() > 0) {
                repetitions.startLevels(prefixedLevels(page.repetition_level_encoding));
            }
            if (leaf.levels().defined() > 0) {
                definitions.startLevels(prefixedLevels(page.definition_level_encoding));
            }
            values = decoder(page.encoding, page.num_values);
        }
        return page.num_values;
    }

    private PageBytes prefixedLevels(Encoding encoding) {
        if (encoding != Encoding.RLE) {
            throw ParquetDecodingException.unsupported("the encoding " + encoding + " for nulls and lists");
        }
        return data.split(data.readInt());
    }

    private int openVersion2(PageHeader header, long start, CompressionCodec codec) {
        DataPageHeaderV2 page = ParquetDecodingException.required(header.data_page_header_v2, "the header of a page");
        int repetitionBytes = page.repetition_levels_byte_length;
        int definitionBytes = page.definition_levels_byte_length;
        ParquetDecodingException.damageUnless(
                Math.min(repetitionBytes, definitionBytes) >= 0
                        && (long) repetitionBytes + definitionBytes
                                <= Math.min(header.compressed_page_size, header.uncompressed_page_size),
                "the levels of a page are longer than the page");
        CompressionCodec used = page.is_compressed ? codec : CompressionCodec.UNCOMPRESSED;
        loader.load(header, start, repetitionBytes + definitionBytes, used, data);
        if (hasEntries(page.num_values)) {
            repetitions.startLevels(loader.loadLevels(start, repetitionBytes, data));
            definitions.startLevels(loader.loadLevels(start + repetitionBytes, definitionBytes, data));
            values = decoder(page.encoding, page.num_values);
        }
        return page.num_values;
    }

    private boolean hasEntries(int count) {
        ParquetDecodingException.damageUnless(
                count >= 0 && count <= entriesLeft, "a page has more values than its column");
        return count > 0;
    }

    /** No decoder reads before it is asked for a value, since a page of nulls may hold nothing. */
    private PageDecoder decoder(Encoding encoding, int entries) {
        LeafStorage storage = leaf.storage();
        if (encoding == Encoding.PLAIN) {
            return new PlainDecoder(data, converter);
        } else if (encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY) {
            return dictionary.startPage(data);
        } else if (encoding == Encoding.RLE && storage.isBool()) {
            return new RleBoolDecoder(data, converter);
        } else if (encoding == Encoding.DELTA_BINARY_PACKED && storage.isInteger()) {
            return new DeltaDecoder(data, converter);
        } else if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && storage.isBytes()) {
            return new DeltaBytesDecoder(data, converter, entries, false);
        } else if (encoding == Encoding.DELTA_BYTE_ARRAY && storage.isBytes()) {
            return new DeltaBytesDecoder(data, converter, entries, true);
        } else if (encoding == Encoding.BYTE_STREAM_SPLIT && storage.width() > 0) {
            return new ByteStreamSplitDecoder(data, converter);
        }
        throw ParquetDecodingException.unsupported("the encoding " + encoding + " for " + storage.physical());
    }

    @Override
    public void close() {
        data.release();
        dictionary.forget();
    }
}

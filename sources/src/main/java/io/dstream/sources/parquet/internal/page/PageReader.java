package io.dstream.sources.parquet.internal.page;

import io.dstream.sources.parquet.internal.convert.PhysicalConverter;
import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.LeafStorage;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.thrift.ColumnChunk;
import io.dstream.sources.parquet.internal.thrift.PageHeader;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;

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
    private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
    private long position;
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
        position = chunk.firstPage();
        codec = chunk.codec;
        entriesLeft = chunk.entries;
        dictionary.forget();
    }

    public boolean remain() {
        return entriesLeft > 0;
    }

    /** Moves to the next page that has entries, and returns how many. */
    public int next() {
        while (true) {
            PageHeader header = PageHeader.read(file, position, codec);
            position = header.end();
            int entries = open(header);
            if (entries > 0) {
                entriesLeft -= entries;
                return entries;
            }
        }
    }

    public PageDecoder values() {
        return values;
    }

    /** Opens a page without those before it. */
    void openAlone(PageHeader page) {
        entriesLeft = page.entries;
        open(page);
    }

    /** Returns the number of its entries. */
    private int open(PageHeader page) {
        return switch (page.type) {
            case DICTIONARY_PAGE -> {
                loadDictionary(page);
                dictionary.load(data, converter, page.entries);
                yield 0;
            }
            case DATA_PAGE -> openVersion1(page);
            case DATA_PAGE_V2 -> openVersion2(page);
            case INDEX_PAGE -> 0;
        };
    }

    /** Loads the plain values of a dictionary. */
    void loadDictionary(PageHeader page) {
        if (page.encoding != Encoding.PLAIN && page.encoding != Encoding.PLAIN_DICTIONARY) {
            throw ParquetDecodingException.unsupported("a dictionary in the encoding " + page.encoding);
        }
        loader.load(page, 0, data);
        ParquetDecodingException.damageUnless(
                page.entries >= 0 && page.entries <= (long) data.remaining() * Byte.SIZE,
                "the size of a dictionary is out of range");
    }

    private int openVersion1(PageHeader page) {
        loader.load(page, 0, data);
        if (hasEntries(page.entries)) {
            if (leaf.levels().repetition() > 0) {
                repetitions.startLevels(prefixedLevels(page.repetitionEncoding));
            }
            if (leaf.levels().defined() > 0) {
                definitions.startLevels(prefixedLevels(page.definitionEncoding));
            }
            values = decoder(page.encoding, page.entries);
        }
        return page.entries;
    }

    private PageBytes prefixedLevels(Encoding encoding) {
        if (encoding != Encoding.RLE) {
            throw ParquetDecodingException.unsupported("the encoding " + encoding + " for nulls and lists");
        }
        return data.split(data.readInt());
    }

    private int openVersion2(PageHeader page) {
        int repetitionBytes = page.repetitionLength;
        int definitionBytes = page.definitionLength;
        ParquetDecodingException.damageUnless(
                Math.min(repetitionBytes, definitionBytes) >= 0
                        && (long) repetitionBytes + definitionBytes <= Math.min(page.storedLength, page.plainLength),
                "the levels of a page are longer than the page");
        loader.load(page, repetitionBytes + definitionBytes, data);
        if (hasEntries(page.entries)) {
            repetitions.startLevels(loader.loadLevels(page.start, repetitionBytes, data));
            definitions.startLevels(loader.loadLevels(page.start + repetitionBytes, definitionBytes, data));
            values = decoder(page.encoding, page.entries);
        }
        return page.entries;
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

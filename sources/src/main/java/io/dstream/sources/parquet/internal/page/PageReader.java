package io.dstream.sources.parquet.internal.page;

import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.LeafStorage;
import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.ParquetFormat;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.metadata.Thrift;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;

/** Walks the pages of a leaf in one row group after another, and sets up the decoders of each. */
public final class PageReader implements AutoCloseable {
    private static final int LARGEST_HEADER = 16 << 20;
    private static final int USUAL_HEADER = 256;

    public final RleDecoder repetitions;
    public final RleDecoder definitions;

    private final ParquetInput file;
    private final Leaf leaf;
    private final PhysicalConverter converter;
    private final PageBytes data;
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
        if (chunk.isSetCrypto_metadata()) {
            throw ParquetDecodingException.unsupported("encryption");
        }
        if (chunk.isSetFile_path() && !chunk.file_path.isEmpty()) {
            throw ParquetDecodingException.unsupported("data in another file");
        }
        ColumnMetaData metadata = ParquetDecodingException.required(chunk.meta_data, "the description of a column");
        // Some writers give an offset of 0 for no dictionary.
        long dictionaryStart = metadata.dictionary_page_offset;
        position =
                dictionaryStart > 0 ? Math.min(dictionaryStart, metadata.data_page_offset) : metadata.data_page_offset;
        codec = metadata.codec;
        ParquetFormat.loadLibrary(codec);
        entriesLeft = metadata.num_values;
        dictionary.forget();
    }

    public boolean remain() {
        return entriesLeft > 0;
    }

    /** Moves to the next page that has entries, and returns how many. */
    public int next() {
        while (true) {
            PageHeader header = readHeader();
            long start = position;
            position += header.compressed_page_size;
            int entries = switch (header.type) {
                case DICTIONARY_PAGE -> openDictionary(header, start);
                case DATA_PAGE -> openVersion1(header, start);
                case DATA_PAGE_V2 -> openVersion2(header, start);
                case INDEX_PAGE -> 0;
            };
            if (entries > 0) {
                entriesLeft -= entries;
                return entries;
            }
        }
    }

    public PageDecoder values() {
        return values;
    }

    /** The bound is the footer, since old writers leave the dictionary's header out of the length of a column. */
    private PageHeader readHeader() {
        ParquetDecodingException.damageUnless(
                position > 0 && position < file.footerStart(), "a page lies outside the file");
        int room = (int) Math.min(file.footerStart() - position, LARGEST_HEADER);
        PageHeader header = new PageHeader();
        position += Thrift.read(header, "the header of a page", file.stream(position, room, USUAL_HEADER), room);
        ParquetDecodingException.damageUnless(
                header.uncompressed_page_size >= 0
                        && header.compressed_page_size >= 0
                        && header.compressed_page_size <= file.footerStart() - position,
                "the length of a page is out of range");
        return header;
    }

    private int openDictionary(PageHeader header, long start) {
        DictionaryPageHeader page =
                ParquetDecodingException.required(header.dictionary_page_header, "the header of a dictionary");
        if (page.encoding != Encoding.PLAIN && page.encoding != Encoding.PLAIN_DICTIONARY) {
            throw ParquetDecodingException.unsupported("a dictionary in the encoding " + page.encoding);
        }
        loader.load(header, start, 0, codec, data);
        dictionary.load(data, converter, page.num_values);
        return 0;
    }

    private int openVersion1(PageHeader header, long start) {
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

    private int openVersion2(PageHeader header, long start) {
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
        data.close();
    }
}

package io.dstream.sources.parquet.internal.page;

import io.dstream.sources.parquet.internal.metadata.ParquetDecodingException;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.metadata.Thrift;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;

/** Goes from header to header through the pages of a leaf in one row group. */
final class PageWalker {
    private static final int LARGEST_HEADER = 16 << 20;
    private static final int USUAL_HEADER = 256;

    /** The entries of all the pages. */
    final long entries;

    private final ParquetInput file;
    private final CompressionCodec codec;
    private long position;

    PageWalker(ParquetInput file, ColumnChunk chunk) {
        if (chunk.isSetCrypto_metadata()) {
            throw ParquetDecodingException.unsupported("encryption");
        }
        if (chunk.isSetFile_path() && !chunk.file_path.isEmpty()) {
            throw ParquetDecodingException.unsupported("data in another file");
        }
        ColumnMetaData metadata = ParquetDecodingException.required(chunk.meta_data, "the description of a column");
        // Some writers give an offset of 0 for no dictionary.
        long dictionaryStart = metadata.dictionary_page_offset;
        this.position =
                dictionaryStart > 0 ? Math.min(dictionaryStart, metadata.data_page_offset) : metadata.data_page_offset;
        this.file = file;
        this.codec = metadata.codec;
        this.entries = metadata.num_values;
    }

    /** The bound is the footer, since old writers leave the dictionary's header out of the length of a column. */
    StoredPage next() {
        ParquetDecodingException.damageUnless(
                position > 0 && position < file.footerStart(), "a page lies outside the file");
        int room = (int) Math.min(file.footerStart() - position, LARGEST_HEADER);
        PageHeader header = new PageHeader();
        long start =
                position + Thrift.read(header, "the header of a page", file.stream(position, room, USUAL_HEADER), room);
        ParquetDecodingException.damageUnless(
                header.uncompressed_page_size >= 0
                        && header.compressed_page_size >= 0
                        && header.compressed_page_size <= file.footerStart() - start,
                "the length of a page is out of range");
        position = start + header.compressed_page_size;
        return new StoredPage(header, start, codec);
    }
}

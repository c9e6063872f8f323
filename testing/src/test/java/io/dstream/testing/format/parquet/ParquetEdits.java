package io.dstream.testing.format.parquet;

import io.dstream.sources.parquet.internal.metadata.ParquetFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.SchemaElement;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TMemoryBuffer;

/** Changes to files of our own, to make what other writers, or accidents, would. */
final class ParquetEdits {
    private static final int TRAILER_BYTES = 8;

    private ParquetEdits() {}

    static int footerStart(byte[] bytes) {
        int end = bytes.length - TRAILER_BYTES;
        return end - ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
    }

    /** Replaces the footer by a changed one. */
    static Path editFooter(Path file, Consumer<FileMetaData> edit) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        FileMetaData footer = new FileMetaData();
        int start = footerStart(bytes);
        decode(footer, bytes, start);
        edit.accept(footer);
        return Files.write(file, withFooter(Arrays.copyOf(bytes, start), footer));
    }

    /** Replaces the only page of a file, with no checksum and perhaps with further changes to its header. */
    static Path editPage(Path file, byte[] page, int plainLength, Consumer<PageHeader> edit) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        PageHeader header = new PageHeader();
        decode(header, bytes, ParquetFormat.MAGIC.length());
        header.setCompressed_page_size(page.length)
                .setUncompressed_page_size(plainLength)
                .unsetCrc();
        edit.accept(header);
        FileMetaData footer = new FileMetaData();
        decode(footer, bytes, footerStart(bytes));
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        body.write(bytes, 0, ParquetFormat.MAGIC.length());
        body.writeBytes(ParquetFormat.encode(header));
        body.writeBytes(page);
        return Files.write(file, withFooter(body.toByteArray(), footer));
    }

    /** Makes the only column of a file a required one of any type, with these plain values. */
    static Path retype(Path file, byte[] values, Consumer<SchemaElement> edit) throws IOException {
        editFooter(file, footer -> {
            edit.accept(footer.schema.get(1).setRepetition_type(FieldRepetitionType.REQUIRED));
            footer.row_groups.get(0).columns.get(0).meta_data.setType(footer.schema.get(1).type);
        });
        return editPage(file, values, values.length, header -> {});
    }

    /** Returns the rows of each data page in a file of one column and one row group. */
    static List<Integer> rowsOfPages(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        FileMetaData footer = new FileMetaData();
        decode(footer, bytes, footerStart(bytes));
        List<Integer> rows = new ArrayList<>();
        for (int position = ParquetFormat.MAGIC.length(), found = 0; found < footer.num_rows; ) {
            PageHeader header = new PageHeader();
            decode(header, bytes, position);
            position += ParquetFormat.encode(header).length + header.compressed_page_size;
            if (header.isSetData_page_header()) {
                rows.add(header.data_page_header.num_values);
                found += header.data_page_header.num_values;
            }
        }
        return rows;
    }

    /** Gives such a file a page index. */
    static void setIndex(Path file, ColumnIndex index) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int start = footerStart(bytes);
        FileMetaData footer = new FileMetaData();
        decode(footer, bytes, start);
        byte[] encoded = ParquetFormat.encode(index);
        footer.row_groups.get(0).columns.get(0).setColumn_index_offset(start).setColumn_index_length(encoded.length);
        byte[] body = ByteBuffer.allocate(start + encoded.length)
                .put(bytes, 0, start)
                .put(encoded)
                .array();
        Files.write(file, withFooter(body, footer));
    }

    private static byte[] withFooter(byte[] body, FileMetaData footer) {
        byte[] encoded = ParquetFormat.encode(footer);
        return ByteBuffer.allocate(body.length + encoded.length + TRAILER_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(body)
                .put(encoded)
                .putInt(encoded.length)
                .put(body, 0, ParquetFormat.MAGIC.length())
                .array();
    }

    static void editChunks(Path file, Consumer<ColumnMetaData> edit) throws IOException {
        editFooter(
                file,
                footer -> footer.row_groups.forEach(
                        group -> group.columns.forEach(chunk -> edit.accept(chunk.meta_data))));
    }

    private static void decode(TBase<?, ?> structure, byte[] bytes, int start) throws IOException {
        try {
            TMemoryBuffer buffer = new TMemoryBuffer(0);
            buffer.write(bytes, start, bytes.length - start);
            structure.read(new TCompactProtocol(buffer));
        } catch (TException malformed) {
            throw new IOException(malformed);
        }
    }
}

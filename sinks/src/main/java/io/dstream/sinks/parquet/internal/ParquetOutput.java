package io.dstream.sinks.parquet.internal;

import io.dstream.sinks.internal.io.Destination;
import io.dstream.sources.parquet.internal.metadata.ParquetFormat;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;

/** The file being written: its row groups as they come, and then the footer. */
public final class ParquetOutput implements AutoCloseable {
    private static final byte[] MAGIC = ParquetFormat.MAGIC.getBytes(StandardCharsets.US_ASCII);

    private final ParquetSchema layout;
    private final Destination.Output output;
    private final List<RowGroup> groups = new ArrayList<>();
    private long position;
    private long rows;

    public ParquetOutput(Destination destination, ParquetSchema layout) {
        this.layout = layout;
        output = destination.open();
        try {
            write(MAGIC);
        } catch (RuntimeException failure) {
            output.close();
            throw failure;
        }
    }

    /** Places what the leaves have gathered, has them start over, and returns what is left to do to write it. */
    Runnable placeGroup(List<LeafWriter> leaves, long groupRows) {
        long start = position;
        long plainBytes = 0;
        List<ColumnChunk> chunks = new ArrayList<>();
        List<ByteBuffer> pages = new ArrayList<>();
        for (LeafWriter leaf : leaves) {
            ColumnMetaData metadata = leaf.finishGroup(position, page -> pages.add(ByteBuffer.wrap(page)));
            position += metadata.total_compressed_size;
            plainBytes += metadata.total_uncompressed_size;
            chunks.add(new ColumnChunk(0).setMeta_data(metadata));
        }
        groups.add(new EncodedGroup(new RowGroup(chunks, plainBytes, groupRows)
                .setFile_offset(start)
                .setTotal_compressed_size(position - start)));
        rows += groupRows;
        return output.ordered().place(pages);
    }

    void commit() {
        ColumnOrder byType = ColumnOrder.TYPE_ORDER(new TypeDefinedOrder());
        byte[] footer = ParquetFormat.encode(new FileMetaData(1, layout.elements, rows, groups)
                .setCreated_by("dstream")
                .setKey_value_metadata(layout.notes.isEmpty() ? null : layout.notes)
                .setColumn_orders(Collections.nCopies(layout.leaves.size(), byType)));
        write(footer);
        write(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(footer.length)
                .array());
        write(MAGIC);
        output.complete();
    }

    private void write(byte[] bytes) {
        output.ordered().write(ByteBuffer.wrap(bytes));
        position += bytes.length;
    }

    @Override
    public void close() {
        output.close();
    }

    /** The description of a row group waits for the footer as bytes, which take a tenth of the memory of its objects. */
    private static final class EncodedGroup extends RowGroup {
        private static final long serialVersionUID = 1;

        private final byte[] encoded;

        EncodedGroup(RowGroup group) {
            encoded = ParquetFormat.encode(group);
        }

        @Override
        public void write(TProtocol protocol) throws TException {
            protocol.getTransport().write(encoded);
        }
    }
}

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

    /** A channel passes each write through native memory of its size, which it keeps. */
    private static final int LARGEST_TRANSFER = 1 << 18;

    private final ParquetSchema layout;
    private final Destination.Output output;
    private final List<RowGroup> groups = new ArrayList<>();
    private long position;
    private long rows;

    public ParquetOutput(Destination destination, ParquetSchema layout) {
        this.layout = layout;
        output = destination.open().buffered();
        write(MAGIC);
    }

    /** Writes what the leaves have gathered, and has them start over. */
    void writeGroup(List<LeafWriter> leaves, long groupRows) {
        long start = position;
        long plainBytes = 0;
        List<ColumnChunk> chunks = new ArrayList<>();
        for (LeafWriter leaf : leaves) {
            ColumnMetaData metadata = leaf.finishGroup(position, this::write);
            plainBytes += metadata.total_uncompressed_size;
            chunks.add(new ColumnChunk(0).setMeta_data(metadata));
        }
        groups.add(new EncodedGroup(new RowGroup(chunks, plainBytes, groupRows)
                .setFile_offset(start)
                .setTotal_compressed_size(position - start)));
        rows += groupRows;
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
        output.write(out -> {
            for (long start = 0; start < bytes.length; start += LARGEST_TRANSFER) {
                out.write(bytes, (int) start, (int) Math.min(bytes.length - start, LARGEST_TRANSFER));
            }
        });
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

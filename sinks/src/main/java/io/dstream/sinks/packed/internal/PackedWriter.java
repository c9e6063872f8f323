package io.dstream.sinks.packed.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.dstream.Chunk;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.sources.packed.internal.MatrixDescription;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Supplier;
import java.util.zip.CRC32C;

/** Writes a matrix and then its description. */
public final class PackedWriter implements Sink.Writer {
    private final List<String> names;
    private final RowPacker packer;
    private final MatrixStatistics statistics;
    private final CRC32C checksum = new CRC32C();
    private final PackedOutput output;
    private byte[] bytes = {};

    public PackedWriter(Schema schema, Supplier<PackedOutput> opener) {
        MatrixDescription.requireWidth(schema.size());
        this.names = schema.names();
        this.packer = new RowPacker(schema);
        this.statistics = new MatrixStatistics(schema.size());
        this.output = opener.get();
    }

    @Override
    public void write(Chunk chunk) {
        packer.pack(chunk, this::writeTile);
    }

    private void writeTile(double[] values, int rows) {
        statistics.add(values, rows);
        int length = rows * names.size() * Double.BYTES;
        if (bytes.length < length) {
            bytes = new byte[length];
        }
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer().put(values, 0, rows * names.size());
        checksum.update(bytes, 0, length);
        output.matrix().write(out -> out.write(bytes, 0, length));
    }

    @Override
    public void commit() {
        output.completion().accept(this::describe);
    }

    private void describe(OutputStream out) throws IOException {
        JsonFactory factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .build();
        try (JsonGenerator json = factory.createGenerator(out).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            new MatrixDescription(packer.rows(), names, checksum.getValue(), /* keepsNaN= */ true).writeFields(json);
            statistics.writeFields(json, packer.rows());
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    @Override
    public void close() {
        output.matrix().close();
    }
}

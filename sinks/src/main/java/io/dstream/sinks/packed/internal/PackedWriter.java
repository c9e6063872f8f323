package io.dstream.sinks.packed.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.ResourceException;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sources.Compression;
import io.dstream.sources.internal.staging.StagedFile;
import io.dstream.sources.packed.internal.MatrixDescription;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32C;

/** Writes a matrix and then its description, and gives both their names together. */
public final class PackedWriter implements Sink.Writer {
    private final Path path;
    private final List<String> names;
    private final RowPacker packer;
    private final MatrixStatistics statistics;
    private final CRC32C checksum = new CRC32C();
    private final StagedFile matrix;
    private final Destination.Output output;
    private byte[] bytes = {};

    public PackedWriter(Schema schema, Path path) {
        MatrixDescription.requireWidth(schema.size());
        this.path = path;
        this.names = schema.names();
        this.packer = new RowPacker(schema);
        this.statistics = new MatrixStatistics(schema.size());
        try {
            if (StagedFile.isSpecial(path) || Compression.of(path).isPresent()) {
                throw new IOException("a packed matrix must be a plain file, not a pipe, a device or compressed");
            }
            requireNoStranger(MatrixDescription.beside(path));
            this.matrix = new StagedFile(path);
        } catch (IOException failure) {
            throw ResourceException.unwritable(path, failure);
        }
        this.output = Destination.Output.of(path, matrix);
    }

    /** The user named only the matrix, so the file beside it may be replaced only if it describes one. */
    private static void requireNoStranger(Path description) throws IOException {
        try {
            if (Files.isRegularFile(description) && Files.size(description) > 0) {
                MatrixDescription.read(description);
            }
        } catch (DataException unrelated) {
            throw new IOException(
                    "its description would replace " + Messages.visible(description.toString())
                            + ", which is something else. Move that away, or choose another name",
                    unrelated);
        }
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
        output.write(out -> out.write(bytes, 0, length));
    }

    @Override
    public void commit() {
        Path atFault = MatrixDescription.beside(path);
        try (StagedFile description = new StagedFile(atFault)) {
            describe(description.stream());
            atFault = path;
            matrix.commitWith(description);
        } catch (IOException failure) {
            throw ResourceException.unwritable(atFault, failure);
        }
    }

    private void describe(OutputStream out) throws IOException {
        JsonFactory factory = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .build();
        try (JsonGenerator json = factory.createGenerator(out).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            new MatrixDescription(packer.rows(), names, checksum.getValue()).writeFields(json);
            statistics.writeFields(json, packer.rows());
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }

    @Override
    public void close() {
        output.close();
    }
}

package io.dstream.sources.packed.internal;

import io.dstream.DataException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import io.dstream.sources.Compression;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.InputSnapshot;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.commons.io.IOUtils;

/** A packed file and its description, as a run first found them. */
public final class FileMatrix implements PackedMatrix {
    private final Path path;
    private final Input input;
    private final InputSnapshot asFound;
    private final MatrixDescription description;
    private final Schema schema;

    public FileMatrix(Path path) {
        this.path = path;
        this.input = Input.of(path);
        if (Files.exists(path)
                && (!ShieldedFiles.isRegularFile(path) || Compression.of(path).isPresent())) {
            throw InputSnapshot.unreadable(
                    input, new IOException("a packed matrix must be a plain file, not a folder, a pipe or compressed"));
        }
        this.asFound = InputSnapshot.asTheyAre(List.of(input));
        this.description = MatrixDescription.read(MatrixDescription.beside(path));
        this.schema = PackedMatrix.schemaOf(description.names());
        BigInteger length =
                BigInteger.valueOf(rows()).multiply(BigInteger.valueOf((long) schema.size() * Double.BYTES));
        if (!length.equals(BigInteger.valueOf(input.size()))) {
            throw mismatch(
                    "its length is " + Messages.count(input.size(), "byte") + ", but " + Messages.count(rows(), "row")
                            + " of " + Messages.count(schema.size(), "column") + " take " + length);
        }
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long rows() {
        return description.rows();
    }

    @Override
    public boolean keepsNaN() {
        return description.keepsNaN();
    }

    @Override
    public Pass open(Run run) {
        try {
            asFound.requireUnchanged();
            return new FilePass(input.open(run), run);
        } catch (IOException failure) {
            throw InputSnapshot.unreadable(input, failure);
        }
    }

    private DataException mismatch(String problem) {
        return new DataException(Messages.aboutFile(
                input.name(),
                " does not match "
                        + Messages.visible(MatrixDescription.beside(path).toString()) + ": " + problem
                        + ". One of the two is damaged or belongs to another matrix. Write them again."));
    }

    private final class FilePass implements Pass {
        private final InputStream in;
        private final Run run;
        private final CRC32C checksum = new CRC32C();
        private byte[] bytes = {};

        FilePass(InputStream in, Run run) {
            this.in = in;
            this.run = run;
        }

        @Override
        public void read(long first, int count, double[] into) {
            int length = count * schema.size() * Double.BYTES;
            if (bytes.length < length) {
                bytes = new byte[length];
            }
            try {
                IOUtils.readFully(in, bytes, 0, length);
                checksum.update(bytes, 0, length);
                if (first + count == rows()) {
                    verify();
                }
            } catch (IOException failure) {
                throw InputSnapshot.unreadable(input, failure);
            }
            ByteBuffer.wrap(bytes)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asDoubleBuffer()
                    .get(into, 0, length / Double.BYTES);
            run.settings()
                    .monitor()
                    .progress(
                            "reading",
                            (first + count) * schema.size() * Double.BYTES,
                            rows() * schema.size() * Double.BYTES);
        }

        private void verify() {
            asFound.requireUnchanged();
            Long expected = description.checksum();
            if (expected != null && expected != checksum.getValue()) {
                throw mismatch("its checksum differs");
            }
        }

        @Override
        public void close() {
            IOUtils.closeQuietly(in);
        }
    }
}

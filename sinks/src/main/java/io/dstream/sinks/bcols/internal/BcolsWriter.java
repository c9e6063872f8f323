package io.dstream.sinks.bcols.internal;

import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DoubleColumn;
import io.dstream.LongColumn;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.StringColumn;
import io.dstream.internal.batch.ChunkBatcher;
import io.dstream.internal.codec.NativeLibrary;
import io.dstream.sources.Compression;
import io.dstream.sources.bcols.internal.BcolsFolder;
import io.dstream.sources.bcols.internal.Dtype;
import io.dstream.sources.bcols.internal.NullFloats;
import io.dstream.sources.internal.staging.StagedFolder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.xerial.snappy.SnappyFramedOutputStream;

/**
 * Has workers compress each column of a batch as a member of its own, and appends those to the files, so that neither
 * compressors nor open files grow with the number of columns.
 */
public final class BcolsWriter implements Sink.Writer {
    private static final int LARGEST_BATCH = 4 << 20;

    private final Schema schema;
    private final Path target;
    private final boolean snappy;
    private final Run run;
    private final List<String> names;
    private final List<Dtype> dtypes;
    private final ChunkBatcher<Members> batches;
    private final StagedFolder folder;
    private long rows;
    private boolean started;

    public BcolsWriter(Schema schema, Path target, boolean snappy, Run run) {
        if (snappy) {
            NativeLibrary.SNAPPY.require();
        }
        this.schema = schema;
        this.target = target;
        this.snappy = snappy;
        this.run = run;
        this.names = schema.names();
        this.dtypes = schema.fields().stream()
                .map(field -> BcolsLimits.dtypeOf(field, run))
                .toList();
        this.batches = new ChunkBatcher<>(schema, LARGEST_BATCH, run, Members::new, this::append);
        try {
            this.folder = new StagedFolder(target, BcolsFolder::requireNothingElse);
        } catch (IOException failure) {
            throw ResourceException.unwritable(target, failure);
        }
    }

    @Override
    public void write(Chunk chunk) {
        BcolsLimits.checkRows(chunk, rows, run);
        batches.add(chunk);
        rows += chunk.size();
    }

    @Override
    public void commit() {
        batches.flush();
        if (rows == 0) {
            Members empty = new Members();
            empty.process(Chunk.empty(schema));
            append(empty);
        }
        try {
            BcolsFolder.writeDtypes(folder.path(), names, dtypes);
            folder.commit();
        } catch (IOException failure) {
            throw ResourceException.unwritable(target, failure);
        }
    }

    private void append(Members members) {
        byte[] bytes = members.compressed.toByteArray();
        // Creating a file anew fails for two names that the file system takes for the same.
        StandardOpenOption mode = started ? StandardOpenOption.APPEND : StandardOpenOption.CREATE_NEW;
        started = true;
        for (int position = 0; position < names.size(); position++) {
            Path file = folder.path().resolve(names.get(position) + (snappy ? BcolsFolder.SNAPPY : BcolsFolder.GZIP));
            try (OutputStream out = Files.newOutputStream(file, mode)) {
                out.write(bytes, members.bounds[position], members.bounds[position + 1] - members.bounds[position]);
            } catch (IOException failure) {
                throw ResourceException.unwritable(target, failure);
            }
        }
    }

    @Override
    public void close() {
        try (folder) {
            batches.close();
        } catch (IOException failure) {
            throw ResourceException.unwritable(target, failure);
        }
    }

    private final class Members implements ChunkBatcher.Job {
        final ByteArrayOutputStream compressed = new ByteArrayOutputStream();
        final int[] bounds = new int[names.size() + 1];
        private final Output plain = new Output(1 << 12, -1);

        @Override
        public void process(Chunk chunk) {
            compressed.reset();
            for (int position = 0; position < names.size(); position++) {
                plain.reset();
                encode(chunk.column(position), dtypes.get(position).width());
                try (OutputStream member =
                        snappy ? new SnappyFramedOutputStream(compressed) : Compression.GZIP.compress(compressed)) {
                    member.write(plain.getBuffer(), 0, plain.position());
                } catch (IOException failure) {
                    throw ResourceException.unwritable(target, failure);
                }
                bounds[position + 1] = compressed.size();
            }
        }

        private void encode(Column column, int width) {
            for (int row = 0; row < column.size(); row++) {
                if (column instanceof StringColumn text) {
                    plain.writeBytes(text.bytes(), text.start(row), text.end(row) - text.start(row));
                    plain.writeByte('\n');
                } else {
                    // Little-endian, so a narrow value is the start of the long.
                    plain.writeLong(
                            column instanceof DoubleColumn floats
                                    ? NullFloats.bits(floats, row, width)
                                    : ((LongColumn) column).raw(row));
                    plain.setPosition(plain.position() - Long.BYTES + width);
                }
            }
        }
    }
}

package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Chunk;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.Type;
import io.dstream.internal.exec.ChunkBatcher;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Function;

/** Writes a {@code .dstream} file from start to end, encoding its blocks in parallel. It never closes its stream. */
public final class TableWriter implements Sink.Writer {
    /** The most bytes that the rows of a block take in memory, unless it is a single row. */
    static final long LARGEST_BLOCK = 4 << 20;

    private final Schema schema;
    private final OutputStream stream;
    private final Function<IOException, ResourceException> explain;
    private final ChunkBatcher<BlockEncoder> blocks;
    private final Output index = new Output(TableBlock.BYTES, -1);
    private final LongColumnBuffer segments = new LongColumnBuffer(Type.INT64);
    private long largestBlock;
    private long segmentCount;
    private long lastSegment;
    private boolean isInSegment;

    /** Starts a file on a stream, under a name for messages. */
    public TableWriter(Schema schema, Run run, OutputStream stream, String name) {
        this(schema, run, stream, failure -> ResourceException.unwritable(name, failure));
    }

    /** Starts a file on a stream, with words of its own for a failure to write. */
    public TableWriter(Schema schema, Run run, OutputStream stream, Function<IOException, ResourceException> explain) {
        this.schema = schema;
        this.stream = stream;
        this.explain = explain;
        this.blocks = new ChunkBatcher<>(schema, LARGEST_BLOCK, run, BlockEncoder::new, this::writeBlock);
        Output header = new Output(TableFile.HEADER_BYTES);
        header.writeLong(TableFile.MAGIC);
        header.writeInt(TableFile.VERSION);
        header.writeInt(checksum(header));
        emit(header);
    }

    @Override
    public void write(Chunk chunk) {
        blocks.add(schema.isSegmented() ? Chunk.of(schema, chunk.size(), chunk.columns(), renumber(chunk)) : chunk);
    }

    /** Makes the next row start a segment, whatever its number. */
    public void endSegment() {
        isInSegment = false;
    }

    /** Numbers the segments from 0 without gaps, so that those of several files can follow each other. */
    private LongColumn renumber(Chunk chunk) {
        LongColumn given = chunk.segments();
        long[] numbers = segments.resize(chunk.size());
        for (int row = 0; row < chunk.size(); row++) {
            if (!isInSegment || given.raw(row) != lastSegment) {
                isInSegment = true;
                segmentCount++;
                lastSegment = given.raw(row);
            }
            numbers[row] = segmentCount - 1;
        }
        return segments.column();
    }

    private void writeBlock(BlockEncoder block) {
        emit(block.directory);
        emit(block.parts);
        int length = Math.addExact(block.directory.position(), block.parts.position());
        new TableBlock(block.rows, length, checksum(block.directory)).write(index);
        largestBlock = Math.max(largestBlock, block.bytesInMemory);
    }

    @Override
    public void commit() {
        blocks.flush();
        Output footer = new Output(1 << 12, -1);
        new TableFooter(schema, largestBlock, new Input(index.getBuffer(), 0, index.position())).write(footer);
        emit(footer);
        Output trailer = new Output(TableFile.TRAILER_BYTES);
        trailer.writeInt(footer.position());
        trailer.writeInt(checksum(footer));
        trailer.writeInt(checksum(trailer));
        trailer.writeLong(TableFile.MAGIC);
        emit(trailer);
    }

    private static int checksum(Output bytes) {
        return CorruptDataException.checksum(bytes.getBuffer(), 0, bytes.position());
    }

    private void emit(Output bytes) {
        try {
            for (long start = 0; start < bytes.position(); start += TableFile.LARGEST_TRANSFER) {
                int length = (int) Math.min(bytes.position() - start, TableFile.LARGEST_TRANSFER);
                stream.write(bytes.getBuffer(), (int) start, length);
            }
        } catch (IOException failure) {
            throw explain.apply(failure);
        }
    }

    @Override
    public void close() {
        blocks.close();
    }
}

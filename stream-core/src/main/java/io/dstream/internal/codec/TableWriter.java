package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.batch.ChunkBatcher;
import io.dstream.internal.batch.OrderedOutput;
import io.dstream.internal.exec.PipelinedWriter;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** Writes a {@code .dstream} file from start to end, encoding its blocks in parallel. It never closes its stream. */
public final class TableWriter implements PipelinedWriter {
    /** The most bytes that the rows of a block take in memory, unless it is a single row. */
    static final long LARGEST_BLOCK = 4 << 20;

    private final Schema schema;
    private final Run run;
    private final OrderedOutput output;
    private final ChunkBatcher<BlockEncoder> blocks;
    private final Output index = new Output(TableBlock.BYTES, -1);
    private final LongColumnBuffer segments = new LongColumnBuffer(Type.INT64);
    private long largestBlock;
    private long segmentCount;
    private long lastSegment;
    private boolean isInSegment;

    /** Starts a file on a stream, under a name for messages. */
    public TableWriter(Schema schema, Run run, OutputStream stream, String name) {
        this(schema, run, new OrderedOutput(stream, null, failure -> ResourceException.unwritable(name, failure)));
    }

    /** Starts a file on an output. */
    public TableWriter(Schema schema, Run run, OrderedOutput output) {
        this.schema = schema;
        this.run = run;
        this.output = output;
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

    @Override
    public long writeAll(Dstream rows) {
        return schema.isSegmented()
                ? PipelinedWriter.writeEach(rows, this::write, run)
                : blocks.addAll(rows, chunk -> {});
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
        blocks.defer(output.place(List.of(bytesOf(block.directory), bytesOf(block.parts))));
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

    private static ByteBuffer bytesOf(Output written) {
        return ByteBuffer.wrap(written.getBuffer(), 0, written.position());
    }

    private void emit(Output bytes) {
        output.write(bytesOf(bytes));
    }

    @Override
    public void close() {
        blocks.close();
    }
}

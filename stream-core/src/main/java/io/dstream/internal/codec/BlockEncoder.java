package io.dstream.internal.codec;

import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ValueRange;
import io.dstream.internal.batch.ChunkBatcher;

/** Turns rows into the bytes of a block. */
final class BlockEncoder implements ChunkBatcher.Job {
    private final ColumnCodec codec = new ColumnCodec();
    private final ZstdCompressor compressor = new ZstdCompressor();
    final Output directory = new Output(ColumnPart.BYTES, -1);
    final Output parts = new Output(1 << 12, -1);
    int rows;
    long bytesInMemory;

    @Override
    public void process(Chunk chunk) {
        directory.reset();
        parts.reset();
        rows = chunk.size();
        bytesInMemory = chunk.byteSize(0, rows);
        for (int position = 0; position < chunk.schema().size(); position++) {
            add(chunk.column(position));
        }
        if (chunk.schema().isSegmented()) {
            add(chunk.segments());
        }
    }

    private void add(Column column) {
        int start = parts.position();
        codec.write(column, parts);
        int plainLength = parts.position() - start;
        compressor.compress(parts, start);
        int storedLength = parts.position() - start;
        int checksum = CorruptDataException.checksum(parts.getBuffer(), start, storedLength);
        new ColumnPart(storedLength, plainLength, checksum, ValueRange.of(column)).write(directory);
    }
}

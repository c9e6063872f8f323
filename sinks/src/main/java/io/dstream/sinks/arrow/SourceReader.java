package io.dstream.sinks.arrow;

import io.dstream.Dstream;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.sinks.arrow.internal.ArrowTypes;
import io.dstream.sinks.arrow.internal.RecordBatchBody;
import io.dstream.sinks.arrow.internal.RecordBatchEncoder;
import java.io.IOException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;

/** A source as Arrow's own reader, to hand to any library that takes one. Each chunk of its cursor is a record batch. */
public final class SourceReader extends ArrowReader {
    private final Dstream rows;
    private long bytesRead;

    private SourceReader(Dstream rows, BufferAllocator allocator) {
        super(allocator);
        this.rows = rows;
    }

    /** Opens a source. Closing the reader frees its vectors and ends the run, but does not close the allocator. */
    public static SourceReader open(Source source, BufferAllocator allocator) {
        return new SourceReader(Driver.open(source), allocator);
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        prepareLoadNextBatch();
        if (!rows.next()) {
            return false;
        }
        try (RecordBatchBody body = RecordBatchEncoder.encode(rows.chunk(), allocator)) {
            ArrowRecordBatch batch = body.forVectors();
            bytesRead += batch.computeBodyLength();
            loadRecordBatch(batch);
        }
        return true;
    }

    @Override
    public long bytesRead() {
        return bytesRead;
    }

    @Override
    protected Schema readSchema() {
        return ArrowTypes.of(rows.schema());
    }

    @Override
    protected void closeReadSource() {
        rows.close();
    }
}

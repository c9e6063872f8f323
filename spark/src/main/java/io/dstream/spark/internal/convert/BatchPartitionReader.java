package io.dstream.spark.internal.convert;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Some columns of a scan, as the batches that Spark reads. */
public final class BatchPartitionReader implements PartitionReader<ColumnarBatch> {
    private final int[] positions;
    private final DataType[] types;
    private final Runnable release;
    private final Dstream chunks;

    /** Starts a scan that is asked for the named columns only. Closing it runs {@code release} last. */
    public BatchPartitionReader(Source source, List<String> columns, Runnable release) {
        Schema schema = source.schema();
        this.positions = columns.stream().mapToInt(schema::position).toArray();
        this.types = columns.stream()
                .map(name -> SparkTypes.toSpark(schema.field(name)).dataType())
                .toArray(DataType[]::new);
        this.release = release;
        BitSet wanted = ColumnNames.union(new BitSet(), positions);
        this.chunks = Driver.scan(new TaskSource(schema, request -> source.scan(new Request(request.run(), wanted))));
    }

    @Override
    public boolean next() {
        return chunks.next();
    }

    @Override
    public ColumnarBatch get() {
        Chunk chunk = chunks.chunk();
        ColumnVector[] vectors = new ColumnVector[positions.length];
        Arrays.setAll(vectors, index -> new SparkVector(chunk.column(positions[index]), types[index]));
        return new ColumnarBatch(vectors, chunk.size());
    }

    /** Returns the rows of all batches. Each is valid until the next is asked for. */
    public Iterator<InternalRow> rows() {
        return new Iterator<>() {
            private Iterator<InternalRow> batch = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                if (!batch.hasNext() && chunks.next()) {
                    batch = get().rowIterator();
                }
                return batch.hasNext();
            }

            @Override
            public InternalRow next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return batch.next();
            }
        };
    }

    @Override
    public void close() {
        try {
            chunks.close();
        } finally {
            release.run();
        }
    }
}

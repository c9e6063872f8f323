package io.dstream.internal.record;

import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.RowException;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.util.BitSet;
import java.util.Spliterator;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Hands out the rows of a scan as records, and closes the scan at its end or on a failure. */
public final class RecordReader<R extends Record> implements Spliterator<R> {
    private final Dstream scan;
    private final RecordMapping<R> shape;
    private final int[] positions;
    private final ValueReader[] readers;
    private final Column[] columns;
    private long rowsBefore;
    private int size;
    private int row;
    private boolean ended;

    private RecordReader(Dstream scan, RecordMapping<R> shape) {
        this.scan = scan;
        this.shape = shape;
        this.positions = shape.positionsIn(scan.schema(), "column");
        this.readers = readers(shape, scan.schema(), positions);
        this.columns = new Column[positions.length];
    }

    public static <R extends Record> Stream<R> stream(Source source, RecordMapping<R> shape) {
        Dstream scan = Driver.scan(source, schema -> {
            int[] positions = shape.positionsIn(schema, "column");
            // Within the run, where a type that does not fit may yet prove to be a wrong guess.
            readers(shape, schema, positions);
            BitSet wanted = new BitSet();
            for (int position : positions) {
                wanted.set(position);
            }
            return wanted;
        });
        return StreamSupport.stream(new RecordReader<>(scan, shape), false).onClose(scan::close);
    }

    private static ValueReader[] readers(RecordMapping<?> shape, Schema schema, int[] positions) {
        ValueReader[] readers = new ValueReader[positions.length];
        for (int index = 0; index < readers.length; index++) {
            readers[index] = shape.components().get(index).readerOf(schema.field(positions[index]));
        }
        return readers;
    }

    @Override
    public boolean tryAdvance(Consumer<? super R> action) {
        boolean goesOn = false;
        try {
            if (hasRow()) {
                action.accept(read());
                row++;
                goesOn = true;
            }
            return goesOn;
        } finally {
            if (!goesOn) {
                scan.close();
            }
        }
    }

    private boolean hasRow() {
        return row < size || nextChunk();
    }

    private boolean nextChunk() {
        ended = ended || !scan.next();
        rowsBefore += size;
        row = 0;
        size = ended ? 0 : scan.chunk().size();
        for (int index = 0; index < columns.length && !ended; index++) {
            columns[index] = scan.getPos(positions[index]);
        }
        return !ended;
    }

    private R read() {
        @Nullable Object[] values = new Object[columns.length];
        for (int index = 0; index < columns.length; index++) {
            Column column = columns[index];
            Object value = column.isNull(row) ? null : readers[index].read(column, row);
            if (value == null && !shape.takesNull(index, column, row)) {
                throw misfit(index);
            }
            values[index] = value;
        }
        return shape.create(values);
    }

    private RowException misfit(int index) {
        String problem = columns[index].isNull(row)
                ? " cannot hold a null. Declare it with a class such as Long or Double, or use dropNA."
                : " cannot hold " + Messages.quote(columns[index].text(row))
                        + ". Declare it with another class, or convert the column first.";
        String name = scan.names().get(positions[index]);
        return new RowException(
                rowsBefore + row,
                Diagnostic.of("column " + Messages.quote(name) + ": "
                                + shape.components().get(index) + problem)
                        .inColumn(name));
    }

    /** A split would have to collect rows, with no bound on memory. */
    @Override
    public @Nullable Spliterator<R> trySplit() {
        return null;
    }

    @Override
    public long estimateSize() {
        return Long.MAX_VALUE;
    }

    @Override
    public int characteristics() {
        return ORDERED | NONNULL;
    }
}

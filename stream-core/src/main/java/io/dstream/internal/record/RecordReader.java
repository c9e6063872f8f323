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
    /** The next row of the chunk at hand. */
    int row;

    private final Dstream scan;
    private final RecordLoop loop;
    private final RecordMapping<R> shape;
    private final int[] positions;
    private final ValueReader[] readers;
    private final Column[] columns;
    private long rowsBefore;
    private int size;

    private boolean ended;

    private RecordReader(Dstream scan, RecordMapping<R> shape) {
        this.scan = scan;
        this.shape = shape;
        this.loop = RecordLoops.BY_CLASS.get(shape.constructor().getDeclaringClass());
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
                loop.run(this, row + 1, action);
                goesOn = true;
            }
            return goesOn;
        } finally {
            if (!goesOn) {
                scan.close();
            }
        }
    }

    @Override
    public void forEachRemaining(Consumer<? super R> action) {
        try (scan) {
            while (hasRow()) {
                loop.run(this, size, action);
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

    /** Returns a component of the row. Its reader is mostly a usual one, which the compiler can inline if that is a constant. */
    @SuppressWarnings("ReferenceEquality")
    @Nullable
    Object read(int index, @Nullable ValueReader usual) {
        Column column = columns[index];
        if (column.isNull(row)) {
            if (!shape.takesNull(index, column, row)) {
                throw misfit(index);
            }
            return null;
        }
        Object value = usual == readers[index] ? usual.read(column, row) : readers[index].read(column, row);
        if (value == null) {
            throw misfit(index);
        }
        return value;
    }

    R readByReflection() {
        @Nullable Object[] values = new Object[columns.length];
        for (int index = 0; index < values.length; index++) {
            values[index] = read(index, null);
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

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
import java.util.List;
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
    private long rowsBefore;
    private int size;
    private int row;
    private boolean ended;

    private RecordReader(Dstream scan, RecordMapping<R> shape) {
        this.scan = scan;
        this.shape = shape;
        this.positions = positions(shape, scan.schema());
    }

    public static <R extends Record> Stream<R> stream(Source source, RecordMapping<R> shape) {
        Dstream scan = Driver.scan(source, schema -> {
            BitSet wanted = new BitSet();
            for (int position : positions(shape, schema)) {
                wanted.set(position);
            }
            return wanted;
        });
        return StreamSupport.stream(new RecordReader<>(scan, shape), false).onClose(scan::close);
    }

    private static int[] positions(RecordMapping<?> shape, Schema schema) {
        return shape.components().stream()
                .mapToInt(component -> component.positionIn(schema))
                .toArray();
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
        if (row == size && !ended) {
            ended = !scan.next();
            rowsBefore += size;
            row = 0;
            size = ended ? 0 : scan.chunk().size();
        }
        return !ended;
    }

    private R read() {
        List<ComponentMapping> components = shape.components();
        @Nullable Object[] values = new Object[positions.length];
        for (int index = 0; index < positions.length; index++) {
            ComponentMapping component = components.get(index);
            Column column = scan.getPos(positions[index]);
            values[index] = component.read(column, row);
            if (!component.holds(values[index], column, row)) {
                String problem = column.isNull(row)
                        ? " cannot hold a null. Declare it with a class such as Long or Double, or use dropNA."
                        : " cannot hold " + Messages.quote(column.text(row))
                                + ". Declare it with another class, or convert the column first.";
                String name = scan.names().get(positions[index]);
                throw new RowException(
                        rowsBefore + row,
                        Diagnostic.of("column " + Messages.quote(name) + ": " + component + problem)
                                .inColumn(name));
            }
        }
        return shape.create(values);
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

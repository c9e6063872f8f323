package io.dstream.transforms.internal.operator.join;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.StreamSequence;
import io.dstream.transforms.internal.operator.join.table.HeldRows;
import io.dstream.transforms.internal.operator.join.table.KeyedColumns;
import io.dstream.transforms.internal.operator.join.table.RowCollector;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The left rows of a join, some or all of which may be read before their time. A bad row among those is reported only after the
 * result of the rows before it, as it would be if they streamed.
 */
final class LeftSide implements AutoCloseable {
    private final Dstream input;
    private final KeyedColumns layout;
    private final Run run;
    private @Nullable HeldRows held;

    /** The rows that follow those held, if not all fitted. It stands at the first of its chunks. */
    private @Nullable Dstream rest;

    private @Nullable DataException failure;

    LeftSide(Dstream input, KeyedColumns layout, Run run) {
        this.input = input;
        this.layout = layout;
        this.run = run;
    }

    /** Reads the rows into memory, but stops if they prove more than so many or do not fit. */
    void hold(long mostRows, boolean addsNullRow) {
        RowCollector collector = new RowCollector(layout, run);
        collector.limitTo(mostRows);
        Dstream overflow = MorselScan.append(borrowInput(), collector, run);
        try {
            rest = advance(overflow) ? overflow : null;
        } finally {
            if (rest == null) {
                overflow.close();
            }
            held = collector.finish(addsNullRow);
        }
    }

    /** Has all rows, in their order, taken in by a stream that gives none. */
    void drain(UnaryOperator<Dstream> taker) {
        try (Dstream nothing = taker.apply(rows(1))) {
            advance(nothing);
        }
        dropRows();
    }

    private boolean advance(Dstream rows) {
        try {
            return rows.next();
        } catch (DataException badRow) {
            failure = badRow;
            return false;
        }
    }

    /** Tells whether no row has been read ahead. */
    boolean streams() {
        return held == null;
    }

    /** Tells whether the stream of its {@link #rows} can be reset. */
    boolean canReplay() {
        return rest == null;
    }

    /** Returns the rows if they are all held, up to any bad one. */
    @Nullable
    HeldRows whole() {
        return rest == null ? held : null;
    }

    boolean hasFailed() {
        return failure != null;
    }

    /** Throws the failure of the row at which the reading ahead stopped, if there was one. */
    void throwFailure() {
        if (failure != null) {
            throw failure;
        }
    }

    /** Returns all rows as the start of a pipeline, in which each will become about so many. */
    Dstream rows(long growth) {
        if (held == null) {
            return borrowInput();
        }
        return rest == null ? held.scan(growth) : concatenate(held.scan(growth), new Resumed(rest));
    }

    /** Returns the input in a form whose closing stops the work on it, and leaves it open. */
    private Dstream borrowInput() {
        return concatenate(input);
    }

    private Dstream concatenate(Dstream... streams) {
        return MorselScan.of(input.schema(), StreamSequence.borrowing(streams), run);
    }

    /** Frees what has been read ahead. */
    void dropRows() {
        if (rest != null) {
            rest.close();
            rest = null;
        }
        if (held != null) {
            held.close();
            held = null;
        }
    }

    /** Goes back to before the first row. */
    void startOver() {
        dropRows();
        failure = null;
        input.reset();
    }

    @Override
    public void close() {
        try (input) {
            dropRows();
        }
    }

    /** A stream from the chunk at which it stands. */
    private static final class Resumed extends BaseDstream {
        private final Dstream rows;
        private boolean isStarted;

        Resumed(Dstream rows) {
            super(rows.schema());
            this.rows = rows;
        }

        @Override
        protected @Nullable Chunk produce() {
            boolean hasRows = !isStarted || rows.next();
            isStarted = true;
            return hasRows ? rows.chunk() : null;
        }

        @Override
        protected void rewind() {
            throw new IllegalStateException("The rest of a stream cannot start over.");
        }
    }
}

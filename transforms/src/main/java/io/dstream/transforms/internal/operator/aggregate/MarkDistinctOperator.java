package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.hash.KeyChanges;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.hash.SortKey;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.sort.RowNumbering;
import io.dstream.transforms.internal.operator.sort.SortOperator;
import io.dstream.transforms.step.Transform;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A stream with one more column, which tells whether each row is the first with its key. It streams while the keys fit in a
 * table. The rows after that are sorted by key, marked, and sorted back.
 */
public final class MarkDistinctOperator extends Transform {
    private final int[] positions;
    private final BitSet columns;
    private final Run run;
    private final KeyEncoder keys;

    private final MemoryReservation allowance;
    private final LongColumnBuffer marks = new LongColumnBuffer(Type.BOOL);
    private final int markPosition;
    private KeyHashTable table;
    private boolean isFull;
    private @Nullable Dstream rest;

    /** Marks the rows of a stream, of which some columns are present, among them the keys. */
    public MarkDistinctOperator(Dstream input, int[] keyPositions, BitSet present, Run run) {
        super(input, ColumnNames.withOwn(input.schema(), "(first)", Type.BOOL));
        this.positions = keyPositions;
        this.markPosition = input.schema().size();
        this.columns = ColumnNames.union(present, markPosition);
        this.run = run;
        this.keys = KeyEncoder.of(keyPositions);
        this.table = new KeyHashTable(run);
        this.allowance = MemoryBudget.of(run).newReservation();
    }

    /** Returns the marks of one of its chunks. */
    public static LongColumn marks(Chunk chunk) {
        return (LongColumn) chunk.column(chunk.schema().size() - 1);
    }

    @Override
    protected @Nullable Chunk produce() {
        if (!isFull) {
            return super.produce();
        }
        if (rest == null) {
            rest = sortedRest();
        }
        return rest.next() ? rest.chunk() : null;
    }

    /** Once the table is full, this marks every row whose key it lacks. */
    @Override
    protected Chunk apply(Chunk chunk) {
        int next = table.size();
        int[] numbers = isFull ? table.find(keys.encode(chunk)) : table.add(keys.encode(chunk));
        long[] firsts = marks.resize(chunk.size());
        for (int row = 0; row < chunk.size(); row++) {
            int isNew = numbers[row] == next ? 1 : 0;
            firsts[row] = numbers[row] == KeyHashTable.ABSENT ? 1 : isNew;
            next += isNew;
        }
        isFull = isFull || !allowance.hold(table.bytes());
        return withMarks(chunk, schema());
    }

    private Chunk withMarks(Chunk chunk, Schema schema) {
        Column[] all = Arrays.copyOf(chunk.columns(), schema.size());
        all[markPosition] = marks.column();
        return chunk.with(schema, all);
    }

    private Dstream sortedRest() {
        RowNumbering numbering = new RowNumbering(schema());
        Request numbered = new Request(run, numbering.withNumbers(columns));
        Dstream byKey = new SortOperator(numbering.number(new Unread()), SortKey.ascending(positions), numbered);
        KeyChanges changes = new KeyChanges(SortKey.ascending(positions));
        Dstream marked = new Transform(byKey, numbering.schema()) {
            @Override
            protected Chunk apply(Chunk chunk) {
                boolean[] starts = changes.next(chunk);
                LongColumn unseen = (LongColumn) chunk.column(markPosition);
                long[] firsts = marks.resize(chunk.size());
                for (int row = 0; row < chunk.size(); row++) {
                    firsts[row] = starts[row] ? unseen.raw(row) : 0;
                }
                return withMarks(chunk, schema());
            }
        };
        return numbering.restore(marked, new Request(run, columns));
    }

    private void dropTable() {
        table = new KeyHashTable(run);
        allowance.release();
    }

    @Override
    protected void forget() {
        if (rest != null) {
            rest.close();
            rest = null;
        }
        dropTable();
        isFull = false;
    }

    @Override
    protected void release() {
        try {
            forget();
        } finally {
            super.release();
        }
    }

    /** The rows that are yet to come. It is read once, and dropped at a reset. */
    private final class Unread extends BaseDstream {
        Unread() {
            super(MarkDistinctOperator.this.schema());
        }

        @Override
        protected @Nullable Chunk produce() {
            Chunk chunk = nextInput();
            if (chunk == null) {
                dropTable();
            }
            return chunk == null ? null : apply(chunk);
        }

        @Override
        protected void rewind() {
            throw new IllegalStateException("The rest of a stream cannot start over.");
        }
    }
}

package io.dstream.sources.parquet.internal.scan;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.Type;
import io.dstream.internal.pipeline.ChunkSizes;
import io.dstream.internal.pipeline.ScanFilter;
import io.dstream.sources.parquet.internal.page.HeldDictionary.Verdicts;
import java.util.BitSet;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A test of the filter in one lane, which narrows rows, or judges the entries of a dictionary. */
final class LanePredicate implements Function<Column, Verdicts>, Comparable<LanePredicate> {
    /** To decode and test a text takes about as long as so many numbers. */
    private static final int COST_OF_TEXT = 4;

    final ScanFilter.Test shared;

    /** The position of the column that it reads, or -1 if there are several. */
    final int onlyColumn;

    private final int cost;
    private final Schema schema;
    private final long columnBytes;
    private @Nullable BiConsumer<Chunk, Selection> test;

    /** It tests so many entries at once as take some bytes. */
    LanePredicate(ScanFilter.Test shared, Schema schema, long columnBytes) {
        this.shared = shared;
        this.onlyColumn = shared.columns().cardinality() == 1 ? shared.columns().nextSetBit(0) : -1;
        this.cost = cost(shared.columns(), schema);
        this.schema = schema;
        this.columnBytes = columnBytes;
    }

    /** It goes by types rather than by what has passed so far, since the rows that a join's keys let through depend on the order. */
    private static int cost(BitSet columns, Schema schema) {
        int cost = 0;
        for (int position = columns.nextSetBit(0); position >= 0; position = columns.nextSetBit(position + 1)) {
            Type type = schema.field(position).type();
            cost += type.isHeldAsBytes() || type.isNested() ? COST_OF_TEXT : 1;
        }
        return cost;
    }

    /** Puts the cheaper first. */
    @Override
    public int compareTo(LanePredicate other) {
        return Integer.compare(cost, other.cost);
    }

    void narrow(Chunk chunk, Selection rows) {
        if (test == null) {
            test = shared.newTest().get();
        }
        test.accept(chunk, rows);
    }

    @Override
    public Verdicts apply(Column entries) {
        byte[] passes = new byte[entries.size() + 1];
        ColumnBuffer none = ColumnBuffer.of(entries.type());
        none.appendNull();
        return new Verdicts(passes, judge(entries, passes, 0) + judge(none.column(), passes, entries.size()));
    }

    /** Marks the values that pass, from a place on, and returns their number. */
    private int judge(Column values, byte[] passes, int first) {
        Column[] columns = new Column[schema.size()];
        columns[onlyColumn] = values;
        Chunk all = Chunk.of(schema, values.size(), columns, null);
        Selection rows = new Selection();
        int passed = 0;
        for (int from = 0, count; from < values.size(); from += count) {
            count = ChunkSizes.fitting(all, from, columnBytes);
            rows.selectAll(count);
            narrow(all.slice(from, from + count), rows);
            for (int index = 0; index < rows.size(); index++) {
                passes[first + from + rows.get(index)] = 1;
            }
            passed += rows.size();
        }
        return passed;
    }
}

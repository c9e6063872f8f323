package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.ListColumn;
import io.dstream.LongColumn;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.hash.KeyHashTable;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** Turns the last two columns, a list of the numbers of levels and a list of values, into a column for each level. For one lane. */
final class CellSpreader implements UnaryOperator<Chunk> {
    private final Schema schema;
    private final int ids;
    private final int levels;
    private final boolean counts;
    private final ColumnBuffer values;
    private final ColumnBuffer cells;
    private int[] origins = {};

    /** A cell with no value is 0 if it counts, and else null. */
    CellSpreader(Schema output, int levels, Type type, boolean counts) {
        this.schema = output;
        this.ids = output.size() - levels;
        this.levels = levels;
        this.counts = counts;
        this.values = ColumnBuffer.of(type);
        this.cells = ColumnBuffer.of(type);
    }

    @Override
    public Chunk apply(Chunk chunk) {
        int rows = chunk.size();
        ListColumn lists = chunk.column(ids + 1).asLists();
        values.clear();
        values.append(lists.elements(), lists.start(0), lists.end(rows - 1));
        values.appendObject(counts ? 0L : null);
        locate(chunk.column(ids).asLists(), values.size() - 1);
        cells.gather(values.column(), origins, levels * rows);
        Column all = cells.column();
        Column[] columns = Arrays.copyOf(chunk.columns(), schema.size());
        for (int level = 0; level < levels; level++) {
            columns[ids + level] = all.slice(level * rows, (level + 1) * rows);
        }
        return chunk.with(schema, columns);
    }

    /** Finds the element for each cell, column by column. */
    private void locate(ListColumn lists, int filler) {
        int rows = lists.size();
        if (origins.length < levels * rows) {
            origins = new int[levels * rows];
        }
        Arrays.fill(origins, filler);
        LongColumn numbers = (LongColumn) lists.elements();
        for (int row = 0; row < rows; row++) {
            for (int element = lists.start(row); element < lists.end(row); element++) {
                int level = (int) numbers.raw(element);
                if (level == KeyHashTable.ABSENT) {
                    continue;
                }
                if (origins[level * rows + row] != filler) {
                    throw PivotSurveyStep.clash(schema.field(ids + level).name());
                }
                origins[level * rows + row] = element - lists.start(0);
            }
        }
    }
}

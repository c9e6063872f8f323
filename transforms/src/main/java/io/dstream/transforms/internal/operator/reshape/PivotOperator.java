package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.ListColumn;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselOperator;
import io.dstream.internal.text.Messages;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the last two columns, a list of names and a list of values, into a column for each name. */
final class PivotOperator implements MorselOperator {
    private static final Schema NAMES = Schema.of(new Field("name", Type.STRING));

    private final Schema schema;
    private final int ids;
    private final int levels;
    private final Type type;
    private final boolean counts;
    private final boolean areChosen;
    private final Run run;
    private final KeyHashTable levelOfName;

    /** A cell with no value is 0 if it counts, and else null. Only chosen levels can leave a name without a column. */
    PivotOperator(Schema output, List<String> names, Type type, boolean counts, boolean areChosen, Run run) {
        this.schema = output;
        this.ids = output.size() - names.size();
        this.levels = names.size();
        this.type = type;
        this.counts = counts;
        this.areChosen = areChosen;
        this.run = run;
        this.levelOfName = new KeyHashTable(run);
        levelOfName.add(KeyEncoder.of(0).encode(Chunk.of(NAMES, Column.of(Type.STRING, names.toArray()))));
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new SpreadingLane(morsel);
    }

    private final class SpreadingLane implements Lane {
        private final Morsel morsel;
        private final HashedKeys keys = new HashedKeys(0);
        private final ColumnBuffer values = ColumnBuffer.of(type);
        private final ColumnBuffer cells = ColumnBuffer.of(type);
        private int[] origins = {};
        private @Nullable Chunk result;

        SpreadingLane(Morsel morsel) {
            this.morsel = morsel;
        }

        @Override
        public void prepare(Chunk chunk) {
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
            result = chunk.with(schema, columns);
        }

        /** Finds the element for each cell, column by column. */
        private void locate(ListColumn lists, int filler) {
            int rows = lists.size();
            if (origins.length < levels * rows) {
                origins = new int[levels * rows];
            }
            Arrays.fill(origins, filler);
            int first = lists.start(0);
            Column names = lists.elements().slice(first, lists.end(rows - 1));
            int[] found = levelOfName.find(keys.encode(Chunk.of(NAMES, names)).partition(1), 0);
            boolean leavesOut = false;
            for (int row = 0; row < rows; row++) {
                for (int element = lists.start(row) - first; element < lists.end(row) - first; element++) {
                    if (found[element] == KeyHashTable.ABSENT) {
                        requireChosen(names, element);
                        leavesOut = true;
                    } else if (origins[found[element] * rows + row] != filler) {
                        throw PivotSurveyStep.clash(names.text(element));
                    } else {
                        origins[found[element] * rows + row] = element;
                    }
                }
            }
            if (leavesOut) {
                morsel.onDelivery(() -> run.notice("pivot left out the values whose names are not among its levels."));
            }
        }

        @Override
        public @Nullable Chunk output() {
            return result;
        }
    }

    private void requireChosen(Column names, int row) {
        if (!areChosen) {
            throw new DataException("The input of pivot has changed since its columns were found: "
                    + Messages.quote(names.text(row)) + " is new. Build the pipeline again.");
        }
    }
}

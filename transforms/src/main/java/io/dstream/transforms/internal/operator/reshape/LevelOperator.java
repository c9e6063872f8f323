package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.FunctionLane;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.function.aggregate.GroupedRows;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** Adds to the cells of a pivot the number of the column that each goes in, or {@link KeyHashTable#ABSENT} if it has none. */
final class LevelOperator extends BaseOperator {
    private static final Schema NAMES = Schema.of(new Field("name", Type.STRING));

    private final Schema cells;
    private final List<String> names;
    private final boolean areChosen;
    private final Run run;
    private final KeyHashTable levels;

    /** Takes the columns that name a cell. Only chosen levels can leave a name without a column. */
    LevelOperator(Schema cells, Schema output, List<String> names, List<String> levels, boolean areChosen, Run run) {
        super(output, 0);
        this.cells = cells;
        this.names = names;
        this.areChosen = areChosen;
        this.run = run;
        this.levels = new KeyHashTable(run);
        this.levels.add(KeyEncoder.of(0).encode(Chunk.of(NAMES, Column.of(Type.STRING, levels.toArray()))));
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new FunctionLane(new LevelFinder(morsel));
    }

    /** It spells each name of a chunk once, however many cells have it. */
    private final class LevelFinder implements UnaryOperator<Chunk> {
        private final Morsel morsel;
        private final HashedKeys keys = new HashedKeys(ColumnNames.positions(cells, names));
        private final KeyHashTable distinct = new KeyHashTable(run);
        private final GroupedRows grouped = new GroupedRows();
        private final ChunkBuffer firstCells = new ChunkBuffer(cells);
        private final Evaluator spelling =
                Evaluator.of(new Assignment("(level)", PivotStep.levelOf(names, cells)), cells);
        private final HashedKeys spelt = new HashedKeys(0);
        private final LongColumnBuffer numbers = new LongColumnBuffer(Type.INT64);

        LevelFinder(Morsel morsel) {
            this.morsel = morsel;
        }

        @Override
        public Chunk apply(Chunk rows) {
            distinct.clear();
            int[] nameOfRow = distinct.add(keys.encode(rows).partition(1), 0);
            grouped.ofAll(rows.size(), nameOfRow, 0, distinct.size());
            int[] levelOfName = find(spelling.evaluate(firstCells.gather(rows, grouped.firstRows(), distinct.size())));
            long[] values = numbers.resize(rows.size());
            for (int row = 0; row < rows.size(); row++) {
                values[row] = levelOfName[nameOfRow[row]];
            }
            Column[] columns = Arrays.copyOf(rows.columns(), schema.size());
            columns[cells.size()] = numbers.column();
            return rows.with(schema, columns);
        }

        private int[] find(Column texts) {
            int[] found = levels.find(spelt.encode(Chunk.of(NAMES, texts)).partition(1), 0);
            int absent = 0;
            while (absent < texts.size() && found[absent] != KeyHashTable.ABSENT) {
                absent++;
            }
            if (absent < texts.size() && !areChosen) {
                throw new DataException("The input of pivot has changed since its columns were found: "
                        + Messages.quote(texts.text(absent)) + " is new. Build the pipeline again.");
            }
            if (absent < texts.size()) {
                morsel.onDelivery(() -> run.notice("pivot left out the values whose names are not among its levels."));
            }
            return found;
        }
    }
}

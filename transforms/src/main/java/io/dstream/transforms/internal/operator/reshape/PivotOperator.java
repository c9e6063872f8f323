package io.dstream.transforms.internal.operator.reshape;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.ListColumn;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.operator.SliceOperator;
import io.dstream.transforms.step.Transform;
import java.util.Arrays;
import java.util.List;

/** Turns the last two columns, a list of names and a list of values, into a column for each name. */
final class PivotOperator extends Transform {
    private static final Schema NAMES = Schema.of(new Field("name", Type.STRING));

    private final int ids;
    private final int levels;
    private final boolean counts;
    private final boolean areChosen;
    private final Run run;
    private final KeyEncoder keys = KeyEncoder.of(0);
    private final KeyHashTable levelOfName;
    private final ColumnBuffer values;
    private final ColumnBuffer cells;
    private int[] origins = {};

    /** A cell with no value is 0 if it counts, and else null. Only chosen levels can leave a name without a column. */
    PivotOperator(
            Dstream lists, Schema output, List<String> names, boolean counts, boolean areChosen, Request request) {
        super(SliceOperator.forCells(lists, names.size(), request.run()), output);
        this.ids = lists.schema().size() - 2;
        this.levels = names.size();
        this.counts = counts;
        this.areChosen = areChosen;
        this.run = request.run();
        this.levelOfName = new KeyHashTable(run);
        this.values = ColumnBuffer.of(lists.schema().field(ids + 1).type().element());
        this.cells = ColumnBuffer.of(values.type());
        levelOfName.add(keys.encode(Chunk.of(NAMES, Column.of(Type.STRING, names.toArray()))));
    }

    @Override
    protected Chunk apply(Chunk chunk) {
        int rows = chunk.size();
        Column elements = chunk.column(ids + 1).asLists().elements();
        values.clear();
        values.append(elements, 0, elements.size());
        values.appendObject(counts ? 0L : null);
        locate(chunk.column(ids).asLists(), elements.size());
        cells.gather(values.column(), origins, levels * rows);
        Column all = cells.column();
        Column[] columns = Arrays.copyOf(chunk.columns(), schema().size());
        for (int level = 0; level < levels; level++) {
            columns[ids + level] = all.slice(level * rows, (level + 1) * rows);
        }
        return chunk.with(schema(), columns);
    }

    /** Finds the element for each cell, column by column. */
    private void locate(ListColumn names, int filler) {
        int rows = names.size();
        if (origins.length < levels * rows) {
            origins = new int[levels * rows];
        }
        Arrays.fill(origins, filler);
        int[] found = levelOfName.find(keys.encode(Chunk.of(NAMES, names.elements())));
        for (int row = 0; row < rows; row++) {
            for (int element = names.start(row); element < names.end(row); element++) {
                if (found[element] == KeyHashTable.ABSENT) {
                    leaveOut(names.elements().text(element));
                } else if (origins[found[element] * rows + row] != filler) {
                    throw PivotSurveyStep.clash(names.elements().text(element));
                } else {
                    origins[found[element] * rows + row] = element;
                }
            }
        }
    }

    private void leaveOut(String name) {
        if (!areChosen) {
            throw new DataException("The input of pivot has changed since its columns were found: "
                    + Messages.quote(name) + " is new. Build the pipeline again.");
        }
        run.notice("pivot left out the values whose names are not among its levels.");
    }
}

package io.dstream.transforms.compare;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.spill.SortKey;
import io.dstream.spill.Sorter;
import io.dstream.transforms.compare.equality.AnyNumber;
import io.dstream.transforms.compare.equality.Side;
import io.dstream.transforms.compare.equality.StandIns;
import io.dstream.transforms.step.ColumnNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of one side, sorted so that their keys compare with the other side's, whatever the types of the two. */
final class SortedRows implements AutoCloseable {
    private final Schema schema;
    private final Schema withStandIns;
    private final Run run;
    private final Map<Integer, StandIns> standIns = new LinkedHashMap<>();
    private final List<SortKey> keys = new ArrayList<>();

    /** How many sort keys the first so many columns take. */
    private final int[] keysBefore;

    /** The positions of the columns in which it matters that no fraction has been seen. */
    private final Set<Integer> wholeSoFar = new HashSet<>();

    private final Sorter sorter;
    private final RowCollector singles;
    private @Nullable KeyedRows reader;

    SortedRows(Side side, Schema schema, List<ColumnPair> order, Run run) {
        List<Field> fields = new ArrayList<>(schema.fields());
        keysBefore = new int[order.size() + 1];
        for (int index = 0; index < order.size(); index++) {
            ColumnPair column = order.get(index);
            boolean alike = column.equality().sortsAlike();
            keys.add(new SortKey(alike ? column.position() : fields.size(), false));
            if (!alike) {
                fields.add(new Field(ColumnNames.unused(schema, "(" + fields.size() + ")"), StandIns.TYPE));
                standIns.put(column.position(), new StandIns(column.equality(), side));
            }
            if (column.isParsed()) {
                keys.add(new SortKey(column.textPosition(), false));
            }
            keysBefore[index + 1] = keys.size();
            if (column.equality().sparesWholeNumbers()) {
                wholeSoFar.add(column.position());
            }
        }
        this.schema = schema;
        this.withStandIns = Schema.of(fields);
        this.run = run;
        this.sorter = new Sorter(withStandIns, Request.allColumns(withStandIns), keys, run);
        this.singles = new RowCollector(schema, this::add);
    }

    private void add(Chunk chunk) {
        Column[] columns = Arrays.copyOf(chunk.columns(), withStandIns.size());
        int next = schema.size();
        for (Map.Entry<Integer, StandIns> standIn : standIns.entrySet()) {
            columns[next++] = standIn.getValue().of(chunk.column(standIn.getKey()));
        }
        sorter.add(chunk.with(withStandIns, columns));
        wholeSoFar.removeIf(position -> hasFraction(chunk.column(position)));
    }

    private static boolean hasFraction(Column numbers) {
        return IntStream.range(0, numbers.size())
                .anyMatch(row ->
                        !numbers.isNull(row) && AnyNumber.isFinite(numbers, row) && !AnyNumber.isWhole(numbers, row));
    }

    /** Tells whether a column whose tolerance spares whole numbers has had others too. */
    boolean mixesWholeNumbersWithOthers(ColumnPair column) {
        return column.equality().sparesWholeNumbers() && !wholeSoFar.contains(column.position());
    }

    /** Takes one row, unless it is {@link RowPairs#NONE}. */
    void add(Chunk chunk, int row) {
        singles.add(chunk, row);
    }

    /** Adds all rows of a stream, and then does {@link #read}. */
    KeyedRows sort(Dstream rows, int keyColumns) {
        while (rows.next()) {
            add(rows.chunk());
        }
        return read(keyColumns);
    }

    /** Returns the rows in order, keyed by the first so many of the columns that they are sorted by. Call it once. */
    KeyedRows read(int keyColumns) {
        singles.flush();
        reader = new KeyedRows(sorter.sorted(), schema, keys.subList(0, keysBefore[keyColumns]), run);
        return reader;
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
        }
        sorter.close();
    }
}

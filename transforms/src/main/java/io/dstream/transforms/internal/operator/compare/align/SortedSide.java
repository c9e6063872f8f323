package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.sort.ExternalSorter;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.compare.equality.AnyNumber;
import io.dstream.transforms.internal.operator.compare.equality.ComparableKeyEncoder;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.read.ColumnPair;
import io.dstream.transforms.internal.operator.compare.tally.RowPairs;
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
final class SortedSide implements AutoCloseable {
    private final Schema schema;
    private final Schema withEncodedKeys;
    private final Map<Integer, ComparableKeyEncoder> encoders = new LinkedHashMap<>();
    private final List<SortKey> keys = new ArrayList<>();

    /** How many sort keys the first so many columns take. */
    private final int[] keysBefore;

    /** The positions of the columns in which it matters that no fraction has been seen. */
    private final Set<Integer> wholeSoFar = new HashSet<>();

    private final ExternalSorter sorter;
    private final RowCollector singles;
    private @Nullable SortedKeyCursor reader;

    SortedSide(Side side, Schema schema, List<ColumnPair> order, Run run) {
        List<Field> fields = new ArrayList<>(schema.fields());
        keysBefore = new int[order.size() + 1];
        for (int index = 0; index < order.size(); index++) {
            ColumnPair column = order.get(index);
            boolean alike = column.equality().sortsAlike();
            keys.add(new SortKey(alike ? column.position() : fields.size(), false));
            if (!alike) {
                fields.add(new Field(ColumnNames.unused(schema, "(" + fields.size() + ")"), ComparableKeyEncoder.TYPE));
                encoders.put(column.position(), new ComparableKeyEncoder(column.equality(), side));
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
        this.withEncodedKeys = Schema.of(fields);
        this.sorter = new ExternalSorter(withEncodedKeys, Request.allColumns(withEncodedKeys), keys, run);
        this.singles = new RowCollector(schema, this::add);
    }

    private void add(Chunk chunk) {
        Column[] columns = Arrays.copyOf(chunk.columns(), withEncodedKeys.size());
        int next = schema.size();
        for (Map.Entry<Integer, ComparableKeyEncoder> encoder : encoders.entrySet()) {
            columns[next++] = encoder.getValue().of(chunk.column(encoder.getKey()));
        }
        sorter.add(chunk.with(withEncodedKeys, columns));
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
    SortedKeyCursor sort(Dstream rows, int keyColumns) {
        while (rows.next()) {
            add(rows.chunk());
        }
        return read(keyColumns);
    }

    /** Returns the rows in order, keyed by the first so many of the columns that they are sorted by. Call it once. */
    SortedKeyCursor read(int keyColumns) {
        singles.flush();
        reader = new SortedKeyCursor(sorter.sorted(), schema, keys.subList(0, keysBefore[keyColumns]));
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

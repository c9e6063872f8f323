package io.dstream.transforms.internal.operator.compare.align;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.internal.sort.ExternalSorter;
import io.dstream.internal.sort.RangePairJob;
import io.dstream.internal.spill.RowBuffer;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.compare.equality.AnyNumber;
import io.dstream.transforms.internal.operator.compare.equality.ComparableKeyEncoder;
import io.dstream.transforms.internal.operator.compare.equality.Side;
import io.dstream.transforms.internal.operator.compare.read.ColumnPair;
import io.dstream.transforms.internal.operator.compare.tally.RowPairs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of one side, sorted so that their keys compare with the other side's, whatever the types of the two. */
final class SortedSide implements AutoCloseable {
    final Schema schema;
    final Schema withEncodedKeys;

    private final Side side;
    private final Run run;

    /** The columns whose values do not sort alike on both sides, and so are encoded. */
    private final List<ColumnPair> encoded = new ArrayList<>();

    private final List<SortKey> keys = new ArrayList<>();

    /** How many sort keys the first so many columns take. */
    private final int[] keysBefore;

    /** The positions of the columns in which it matters that no fraction has been seen. */
    private final Set<Integer> wholeSoFar = ConcurrentHashMap.newKeySet();

    private final ExternalSorter sorter;
    private final UnaryOperator<Chunk> encoder;
    private final RowBatcher singles;

    /** The rows that the workers could not settle, in order. */
    private final RowBuffer open;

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
                encoded.add(column);
            }
            if (column.isParsed()) {
                keys.add(new SortKey(column.textPosition(), false));
            }
            keysBefore[index + 1] = keys.size();
            if (column.equality().sparesWholeNumbers()) {
                wholeSoFar.add(column.position());
            }
        }
        this.side = side;
        this.schema = schema;
        this.withEncodedKeys = Schema.of(fields);
        this.run = run;
        this.sorter = new ExternalSorter(withEncodedKeys, Request.allColumns(withEncodedKeys), keys, run);
        this.encoder = new Encoder();
        this.singles = new RowBatcher(schema, chunk -> sorter.add(encoder.apply(chunk)));
        this.open = new RowBuffer(withEncodedKeys, Request.allColumns(withEncodedKeys), run);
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

    void add(Chunk chunk) {
        if (chunk.size() > 0) {
            singles.flush();
            sorter.add(encoder.apply(chunk));
        }
    }

    /** Takes all rows of a stream, on its workers, and then no more. */
    void fill(Dstream rows) {
        sorter.fill(MorselScan.append(rows, new RowOperator(withEncodedKeys, Encoder::new), run));
    }

    /** Returns the rows in order, keyed by the first so many of the columns that they are sorted by. Call it once. */
    SortedKeyCursor read(int keyColumns) {
        singles.flush();
        reader = new SortedKeyCursor(sorter.sorted(), schema, keys.subList(0, keysBefore[keyColumns]));
        return reader;
    }

    /** Has workers settle most keys of this side and the right one, and returns the rows of those that they leave open. */
    KeyMerge matchInRanges(SortedSide right, Supplier<RangePairJob> newMatcher) {
        sorter.mergeBeside(right.sorter, types().equals(right.types()), newMatcher);
        return new KeyMerge(readOpen(), right.readOpen());
    }

    private List<Type> types() {
        return withEncodedKeys.fields().stream().map(Field::type).toList();
    }

    KeyEncoder newKeyEncoder() {
        return new KeyEncoder(keys);
    }

    /** Takes sorted rows, with their encoded keys, that follow those so far. */
    void keepOpen(Chunk rows) {
        open.add(rows);
    }

    private SortedKeyCursor readOpen() {
        sorter.clear();
        reader = new SortedKeyCursor(open.rows(), schema, keys);
        return reader;
    }

    @Override
    public void close() {
        if (reader != null) {
            reader.close();
        }
        try (open) {
            sorter.close();
        }
    }

    /** Appends the encoded keys to one chunk after another. */
    private final class Encoder implements UnaryOperator<Chunk> {
        private final List<ComparableKeyEncoder> encoders = encoded.stream()
                .map(column -> new ComparableKeyEncoder(column.equality().forAnotherThread(), side))
                .toList();

        @Override
        public Chunk apply(Chunk chunk) {
            Column[] columns = Arrays.copyOf(chunk.columns(), withEncodedKeys.size());
            for (int index = 0; index < encoders.size(); index++) {
                columns[schema.size() + index] =
                        encoders.get(index).of(chunk.column(encoded.get(index).position()));
            }
            wholeSoFar.removeIf(position -> hasFraction(chunk.column(position)));
            return chunk.with(withEncodedKeys, columns);
        }
    }
}

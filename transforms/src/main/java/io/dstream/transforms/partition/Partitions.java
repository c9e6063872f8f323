package io.dstream.transforms.partition;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.DstreamException;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.codec.RowStore;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.sort.ExternalSorter;
import io.dstream.internal.spill.TempFile;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table split by key into a map of tables. The keys are in memory, and the rows in a temporary file until {@link #close}.
 * Any number of threads may read it.
 */
public final class Partitions implements AutoCloseable {
    private final Source origin;
    private final Schema schema;
    private final KeyIndex index;
    private final long[] starts;
    private final RowStore rows;

    private Partitions(Source origin, Schema schema, KeyIndex index, RowStore rows) {
        this.origin = origin;
        this.schema = schema;
        this.index = index;
        this.starts = index.starts();
        this.rows = rows;
    }

    /** Reads a table once, and splits it by the values of some columns. */
    public static Partitions of(Source table, List<String> keys) {
        ColumnNames.atLeastOne("partitionBy", keys);
        return Driver.run(table.settings(), run -> {
            try (Dstream input = table.scan(Request.all(table, run))) {
                Schema schema = Schema.of(input.schema().fields());
                KeyIndex index = new KeyIndex(schema, ColumnNames.positions(schema, keys), run);
                return new Partitions(table, schema, index, storeByKey(input, schema, index, run));
            }
        });
    }

    private static RowStore storeByKey(Dstream input, Schema schema, KeyIndex index, Run run) {
        Schema numbered = ColumnNames.withOwn(schema, "partition", Type.INT64);
        try (ExternalSorter sorter =
                new ExternalSorter(numbered, Request.allColumns(schema), SortKey.ascending(schema.size()), run)) {
            while (input.next()) {
                Column[] columns = new Column[numbered.size()];
                Arrays.setAll(columns, at -> at < schema.size() ? input.getPos(at) : index.add(input.chunk()));
                sorter.add(Chunk.of(numbered, columns));
            }
            run.confirmGuesses();
            RowStore store = new RowStore(
                    schema, TempFile.shared("file of partitions", run.settings().tempDir()));
            try (Dstream sorted = sorter.sorted()) {
                while (sorted.next()) {
                    store.add(sorted.chunk());
                }
                return store;
            } catch (RuntimeException failure) {
                store.close();
                throw failure;
            }
        }
    }

    /** Returns the keys in order of first appearance, each as the values that {@link Column#getObject} gives. */
    public Set<List<@Nullable Object>> keys() {
        return new AbstractSet<>() {
            @Override
            public Iterator<List<@Nullable Object>> iterator() {
                return IntStream.range(0, size())
                        .<List<@Nullable Object>>mapToObj(index::key)
                        .iterator();
            }

            @Override
            public int size() {
                return index.size();
            }

            @Override
            public boolean contains(@Nullable Object key) {
                try {
                    return key instanceof List<?> values && index.find(values) != KeyHashTable.ABSENT;
                } catch (DstreamException notOfTheseColumns) {
                    return false;
                }
            }
        };
    }

    /**
     * Returns the rows of a key, with all their columns and in their order, or throws if there are none. A key is a value
     * for each column, as {@link Column#of} takes them; a lone null is {@code get((Object) null)}.
     */
    public Source get(@Nullable Object... key) {
        return get(Arrays.asList(key));
    }

    /** Returns the rows of one of the {@link #keys}. */
    public Source get(List<? extends @Nullable Object> key) {
        int number = index.find(key);
        if (number == KeyHashTable.ABSENT) {
            throw new PlanException("No partition has the key " + Messages.quote(key.toString()) + ". See keys().");
        }
        return new Source() {
            @Override
            public Schema schema() {
                return schema;
            }

            @Override
            public Dstream scan(Request request) {
                return rows.scan(starts[number], starts[number + 1]);
            }

            @Override
            public int chunkSize() {
                return origin.chunkSize();
            }

            @Override
            public Settings settings() {
                return origin.settings();
            }

            @Override
            public String toString() {
                return "partition " + index.key(number);
            }
        };
    }

    /** Frees the file, after which the tables cannot be read. */
    @Override
    public void close() {
        rows.close();
    }
}

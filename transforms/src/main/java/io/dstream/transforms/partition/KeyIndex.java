package io.dstream.transforms.partition;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.text.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The distinct keys of a table, numbered in order of first appearance, and how many rows each has. */
final class KeyIndex {
    private final Schema schema;
    private final int[] positions;
    private final KeyHashTable table;
    private final KeyEncoder encoded;
    private final ChunkBuffer values;
    private final LongColumnBuffer numbers = new LongColumnBuffer(Type.INT64);
    private long[] counts = {};
    private long valueBytes;

    KeyIndex(Schema input, int[] positions, Run run) {
        this.schema = Schema.of(IntStream.of(positions).mapToObj(input::field).toList());
        this.positions = positions;
        this.table = new KeyHashTable(run);
        this.encoded = KeyEncoder.of(IntStream.range(0, positions.length).toArray());
        this.values = new ChunkBuffer(schema);
    }

    /** Returns the number of each row's key, valid until the next call. */
    LongColumn add(Chunk chunk) {
        Chunk keys =
                Chunk.of(schema, IntStream.of(positions).mapToObj(chunk::column).toArray(Column[]::new));
        int[] found = table.add(encoded.encode(keys));
        counts = counts.length < table.size() ? Arrays.copyOf(counts, 2 * table.size()) : counts;
        long[] numbered = numbers.resize(keys.size());
        for (int row = 0; row < keys.size(); row++) {
            numbered[row] = found[row];
            if (counts[found[row]]++ == 0) {
                values.append(keys, row, row + 1);
                valueBytes += keys.byteSize(row, row + 1);
            }
        }
        requireRoom();
        return numbers.column();
    }

    /** The keys outlive the run, so it is the heap that bounds them and not the run's budget. */
    private void requireRoom() {
        long limit = Runtime.getRuntime().maxMemory() / 2;
        if (table.bytes() + 2 * valueBytes + (long) counts.length * Long.BYTES > limit) {
            throw new ResourceException(
                    "The keys of partitionBy, " + size() + " so far, take more than " + MemoryBudget.describe(limit)
                            + ", half of the heap. Use sort and segment, or raise the heap (-Xmx).");
        }
    }

    int size() {
        return table.size();
    }

    /** Returns where the rows of each key start once they are sorted by number, and then where the last ones end. */
    long[] starts() {
        long[] starts = new long[size() + 1];
        for (int number = 0; number < size(); number++) {
            starts[number + 1] = starts[number] + counts[number];
        }
        return starts;
    }

    List<@Nullable Object> key(int number) {
        Chunk all = values.chunk();
        List<@Nullable Object> key = new ArrayList<>();
        for (int position = 0; position < schema.size(); position++) {
            key.add(all.column(position).getObject(number));
        }
        return Collections.unmodifiableList(key);
    }

    /** Returns the number of a key, or {@link KeyHashTable#ABSENT}. Throws if the values cannot be a key of these columns. */
    synchronized int find(List<? extends @Nullable Object> key) {
        if (key.size() != schema.size()) {
            throw new PlanException("A key is one value for each of " + Messages.list(schema.names()) + ", not "
                    + Messages.count(key.size(), "value") + ".");
        }
        Column[] columns = new Column[key.size()];
        for (int position = 0; position < columns.length; position++) {
            ColumnBuffer value = ColumnBuffer.of(schema.field(position).type());
            value.appendObject(key.get(position));
            columns[position] = value.column();
        }
        return table.find(encoded.encode(Chunk.of(schema, columns)))[0];
    }
}

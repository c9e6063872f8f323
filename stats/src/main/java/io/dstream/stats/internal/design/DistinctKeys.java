package io.dstream.stats.internal.design;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Numbers the keys of some columns as they come, and keeps each one's values. Null is a value. */
public final class DistinctKeys {
    private final int[] positions;
    private final KeyNumbers table;
    private final String what;
    private final MemoryBudget budget;
    private final Schema schema;
    private final ChunkBuffer values;
    private long valueBytes;

    public DistinctKeys(String what, Schema input, int[] positions, Run run) {
        this.positions = positions;
        this.what = what;
        this.table = new KeyNumbers(what, run, positions);
        this.budget = MemoryBudget.of(run);
        this.schema = Schema.of(ColumnNames.fields(input, positions));
        this.values = new ChunkBuffer(schema);
    }

    /** Returns the number of each row's key, in an array that is used again. */
    public int[] number(Chunk chunk) {
        int[] numbers = table.number(chunk);
        if (table.size() > size()) {
            Chunk keys = Chunk.of(
                    schema, Arrays.stream(positions).mapToObj(chunk::column).toArray(Column[]::new));
            for (int row = 0; row < chunk.size(); row++) {
                if (numbers[row] == size()) {
                    values.append(keys, row, row + 1);
                    valueBytes += keys.byteSize(row, row + 1);
                }
            }
            if (valueBytes > budget.step()) {
                throw budget.exceeded("A list of " + size() + " " + what, budget.step(), "Use fewer " + what);
            }
        }
        return numbers;
    }

    /** Frees what numbers the keys. Their values stay. */
    public void finish() {
        table.clear();
    }

    public int size() {
        return values.size();
    }

    /** Returns a row for each key, by its number. */
    public Chunk values() {
        return values.chunk();
    }

    /** Returns the numbers in the order of their keys. */
    public int[] sorted() {
        KeyEncoder keys =
                KeyEncoder.of(IntStream.range(0, positions.length).toArray()).encode(values());
        return IntStream.range(0, size())
                .boxed()
                .sorted((left, right) -> keys.compare(left, keys, right))
                .mapToInt(Integer::intValue)
                .toArray();
    }
}

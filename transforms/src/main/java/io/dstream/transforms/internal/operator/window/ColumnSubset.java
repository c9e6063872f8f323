package io.dstream.transforms.internal.operator.window;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Some columns of a table, in its order. A {@link WindowFunction} sees only those that it reads, so that what it costs does
 * not grow with the width of the table.
 */
public final class ColumnSubset {
    private final int[] positions;

    private ColumnSubset(IntStream positions) {
        this.positions = positions.sorted().distinct().toArray();
    }

    /** Returns the columns at some positions, which may repeat. */
    public static ColumnSubset of(int... positions) {
        return new ColumnSubset(IntStream.of(positions));
    }

    /** Returns the columns that any of some functions reads. */
    static ColumnSubset readBy(List<WindowFunction> functions) {
        return new ColumnSubset(functions.stream().flatMapToInt(function -> IntStream.of(function.reads().positions)));
    }

    ColumnSubset with(int... more) {
        return new ColumnSubset(IntStream.concat(IntStream.of(positions), IntStream.of(more)));
    }

    int size() {
        return positions.length;
    }

    int[] positions() {
        return positions.clone();
    }

    /** Returns where a column of the table is among these. */
    public int indexOf(int position) {
        return Arrays.binarySearch(positions, position);
    }

    int[] indexesOf(int... inTable) {
        return IntStream.of(inTable).map(this::indexOf).toArray();
    }

    /** Returns these columns of a table, with its segments but no keys. */
    Schema schemaIn(Schema table) {
        Schema columns =
                Schema.of(IntStream.of(positions).mapToObj(table::field).toList());
        return table.isSegmented() ? columns.segmentedBy(List.of()) : columns;
    }

    /** Returns these columns of a chunk, under the schema that {@link #schemaIn} gave. */
    Chunk rowsIn(Chunk chunk, Schema narrow) {
        Column[] columns = new Column[positions.length];
        Arrays.setAll(columns, index -> chunk.column(positions[index]));
        return chunk.with(narrow, columns);
    }

    /** Returns a function of the table as one of these columns, which must include all that it reads. */
    WindowFunction narrow(WindowFunction function) {
        return new Moved(function, of(indexesOf(function.reads().positions)));
    }

    private record Moved(WindowFunction function, ColumnSubset reads) implements WindowFunction {
        @Override
        public List<Type> types() {
            return function.types();
        }

        @Override
        public Dstream open(Dstream rows, Run run) {
            return function.open(rows, run);
        }

        @Override
        public boolean repeats() {
            return function.repeats();
        }

        @Override
        public long buffers() {
            return function.buffers();
        }
    }
}

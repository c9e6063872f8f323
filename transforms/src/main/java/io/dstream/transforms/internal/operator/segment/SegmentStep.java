package io.dstream.transforms.internal.operator.segment;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.transforms.internal.function.window.Distance;
import io.dstream.transforms.internal.function.window.Timeline;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.FallibleOperator;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts a segment wherever a key differs from the row before or a pause is too long, and may number them in a column. */
public record SegmentStep(
        List<String> keys, List<Gap> gaps, @Nullable String id) implements Step {
    /** The longest pause in a column of numbers or times that starts no segment. */
    public record Gap(String column, Distance length) implements Serializable {}

    @Override
    public Stage plan(Schema input) {
        int[] keyPositions = ColumnNames.positions(input, keys);
        int[] timePositions =
                gaps.stream().mapToInt(gap -> input.position(gap.column())).toArray();
        List<Timeline> timelines = gaps.stream()
                .map(gap -> new Timeline(input.field(gap.column()), gap.length()))
                .toList();
        List<Field> fields = new ArrayList<>(input.fields());
        List<String> keyNames = new ArrayList<>();
        Arrays.stream(keyPositions)
                .forEach(position -> keyNames.add(input.names().get(position)));
        if (id != null) {
            fields.add(new Field(id, Type.INT64));
            keyNames.add(id);
        }
        Schema schema = Schema.of(fields).segmentedBy(keyNames);
        return ScanStage.of(
                schema,
                wanted ->
                        ColumnNames.union(ColumnNames.union(wanted.get(0, input.size()), keyPositions), timePositions),
                (stream, request) ->
                        new SegmentOperator(stream, schema, keyPositions, timePositions, timelines, request.run()));
    }

    @Override
    public Locality locality() {
        return id == null ? new Locality(Locality.Kind.RUNS, keys) : Locality.STREAM;
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return true;
    }

    @Override
    public String describe() {
        return Stream.concat(
                        keys.stream(), gaps.stream().map(gap -> "a gap in " + gap.column() + " over " + gap.length()))
                .collect(Collectors.joining(", ", "segment ", id == null ? "" : ", numbered in " + id));
    }

    private static final class SegmentOperator extends FallibleOperator {
        private final int[] keyPositions;
        private final int[] timePositions;
        private final ColumnBuffer[] lastKeys;
        private final GapDetector[] pauses;
        private final ReturningKeyDetector returningKeys;
        private final LongColumnBuffer numbers = new LongColumnBuffer(Type.INT64);
        private long segment = 1;

        SegmentOperator(
                Dstream input,
                Schema schema,
                int[] keyPositions,
                int[] timePositions,
                List<Timeline> timelines,
                Run run) {
            super(input, schema);
            this.keyPositions = keyPositions;
            this.timePositions = timePositions;
            this.lastKeys = new ColumnBuffer[keyPositions.length];
            this.pauses = timelines.stream().map(GapDetector::new).toArray(GapDetector[]::new);
            this.returningKeys = new ReturningKeyDetector(keyPositions, run);
            Arrays.setAll(
                    lastKeys,
                    key -> ColumnBuffer.of(schema.field(keyPositions[key]).type()));
        }

        @Override
        protected Chunk apply(Chunk chunk) {
            int size = chunk.size();
            long[] marks = numbers.resize(size);
            Arrays.fill(marks, 0, size, 0);
            for (int key = 0; key < keyPositions.length; key++) {
                markChanges(chunk.column(keyPositions[key]), lastKeys[key], marks);
            }
            int goodRows = markPauses(chunk, marks);
            returningKeys.watch(chunk, marks, goodRows);
            segment = number(marks, size, segment);
            Column[] columns = Arrays.copyOf(chunk.columns(), numVar());
            Arrays.fill(columns, chunk.schema().size(), numVar(), numbers.column());
            Chunk numbered = Chunk.of(schema(), size, columns, numbers.column());
            return goodRows == size ? numbered : numbered.slice(0, goodRows);
        }

        /** Turns marks into the numbers of segments, and returns the last. */
        private static long number(long[] marks, int size, long first) {
            long current = first;
            for (int row = 0; row < size; row++) {
                current += Long.signum(marks[row]);
                marks[row] = current;
            }
            return current;
        }

        private static void markChanges(Column key, ColumnBuffer last, long[] marks) {
            int size = key.size();
            if (last.size() > 0 && !key.sameKey(0, last.column(), 0)) {
                marks[0] = GapDetector.NEW_KEY;
            }
            if (key instanceof LongColumn longs && !key.mayHaveNulls()) {
                markChangedLongs(longs, marks);
            } else {
                markChangedKeys(key, marks);
            }
            last.clear();
            last.append(key, size - 1, size);
        }

        private static void markChangedLongs(LongColumn key, long[] marks) {
            for (int row = 1; row < key.size(); row++) {
                if (key.raw(row) != key.raw(row - 1)) {
                    marks[row] = GapDetector.NEW_KEY;
                }
            }
        }

        private static void markChangedKeys(Column key, long[] marks) {
            for (int row = 1; row < key.size(); row++) {
                if (!key.sameKey(row, key, row - 1)) {
                    marks[row] = GapDetector.NEW_KEY;
                }
            }
        }

        /** Returns the number of rows before the first at which time runs backward. */
        private int markPauses(Chunk chunk, long[] marks) {
            int goodRows = chunk.size();
            for (int gap = 0; gap < pauses.length; gap++) {
                Column times = chunk.column(timePositions[gap]);
                int backward = pauses[gap].mark(times, marks);
                if (backward < goodRows) {
                    goodRows = backward;
                    failAt(
                            backward,
                            names().get(timePositions[gap]),
                            "time runs backward, to " + times.text(backward)
                                    + ". A gap needs the rows of each key in order of time.");
                }
            }
            return goodRows;
        }

        @Override
        protected void forget() {
            super.forget();
            segment = 1;
            returningKeys.forget();
            Arrays.stream(lastKeys).forEach(ColumnBuffer::clear);
            Arrays.stream(pauses).forEach(GapDetector::forget);
        }
    }
}

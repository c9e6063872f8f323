package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.RowOperator;
import io.dstream.internal.union.NullBuffers;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.hint.PlanHints;
import io.dstream.transforms.internal.operator.join.table.KeyedColumns;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A join fitted to its tables and its reader. Its output is the left columns, and the right ones but the keys.
 *
 * @param condition what rows with equal keys must also meet, if anything
 * @param isOrderSeen whether the matches of a row under that condition must come in their order
 * @param limit how many rows at most will be read
 */
record JoinPlan(
        JoinType joinType,
        KeyedColumns left,
        KeyedColumns right,
        @Nullable PairCondition condition,
        boolean isOrderSeen,
        Schema output,
        long limit,
        Run run) {
    static JoinPlan of(
            JoinType joinType,
            JoinSide left,
            JoinSide right,
            @Nullable PairCondition condition,
            PlanHints hints,
            Schema output,
            Request request) {
        int width = left.schema().size();
        int keyCount = right.keys().length;
        BitSet rightOutput = new BitSet();
        request.columns().get(width, output.size()).stream().forEach(index -> rightOutput.set(keyCount + index));
        boolean hasLongKey = keyCount == 1
                && KeyedColumns.isPlainLong(left.schema().field(left.keys()[0]).type())
                && KeyedColumns.isPlainLong(right.schema().field(0).type());
        return new JoinPlan(
                joinType,
                new KeyedColumns(
                        left.schema(),
                        left.keys(),
                        request.columns().get(0, width),
                        condition == null ? new BitSet() : condition.leftColumns(),
                        hasLongKey),
                new KeyedColumns(
                        right.schema(),
                        right.keys(),
                        rightOutput,
                        condition == null ? new BitSet() : condition.rightColumns(),
                        hasLongKey),
                condition,
                hints.isOrderSeen(),
                output,
                request.limit(),
                request.run());
    }

    /** Returns the same join of left rows that are numbered in one more column, which comes out after the others of theirs. */
    JoinPlan withNumberedLeft() {
        KeyedColumns numbered = left.numbered();
        List<Field> rightFields = output.fields().subList(left.schema().size(), output.size());
        Schema longer = JoinColumns.joined(numbered.schema(), rightFields, "");
        return new JoinPlan(joinType, numbered, right, condition, isOrderSeen, longer, limit, run);
    }

    /**
     * Returns, for numbered left rows, a join that gives only the matches, in any order. Each has the number of its left row, and
     * if rows are paired, the right columns and then the number of its right row.
     */
    JoinPlan ofNumberedPairs() {
        BitSet number = ColumnNames.union(new BitSet(), left.schema().size() - 1);
        return new JoinPlan(
                new JoinType(joinType.pairsRows(), false, joinType.keepsUnmatchedRight()),
                new KeyedColumns(left.schema(), left.keys(), number, left.compared(), left.hasLongKey()),
                BuildSide.layoutOf(this),
                condition,
                condition != null && condition.canFail(),
                joinType.pairsRows() ? ColumnNames.withOwn(output, "(right row)", Type.INT64) : output,
                limit,
                run);
    }

    /** Returns the positions of the columns that come out. */
    BitSet outputColumns() {
        BitSet columns = (BitSet) left.output().clone();
        right.output().stream().forEach(position -> columns.set(position + rightShift()));
        return columns;
    }

    private int rightShift() {
        return left.schema().size() - right.keys().length;
    }

    /** Puts left rows, in their segments, beside as many right ones. Those may be null if the join pairs no rows. */
    Chunk combine(Chunk lefts, @Nullable Chunk rights) {
        return lefts.with(output, columnsOf(lefts, left.output(), rights));
    }

    /** Does the same with the keys of the right rows, for left rows that may be all nulls, and puts the rows in given segments. */
    Chunk combineWithRightKeys(Chunk lefts, Chunk rights, @Nullable LongColumn segments) {
        Column[] columns = columnsOf(lefts, leftOutputWithoutKeys(), rights);
        for (int key = 0; key < left.keys().length; key++) {
            if (left.output().get(left.keys()[key])) {
                columns[left.keys()[key]] = rights.column(key);
            }
        }
        return Chunk.of(output, rights.size(), columns, segments);
    }

    BitSet leftOutputWithoutKeys() {
        BitSet columns = (BitSet) left.output().clone();
        for (int key : left.keys()) {
            columns.clear(key);
        }
        return columns;
    }

    /** Tells whether keys that match are the same in every way, as 0.0 and -0.0 are not. */
    boolean areMatchingKeysIdentical() {
        for (int key = 0; key < left.keys().length; key++) {
            Type type = left.schema().field(left.keys()[key]).type();
            if (type.isFloat()
                    || type.isNested()
                    || !type.equals(right.schema().field(key).type())) {
                return false;
            }
        }
        return true;
    }

    private Column[] columnsOf(Chunk lefts, BitSet ofLeft, @Nullable Chunk rights) {
        Column[] columns = new Column[output.size()];
        copy(lefts, ofLeft, columns, 0);
        if (rights != null) {
            copy(rights, right.output(), columns, rightShift());
        }
        return columns;
    }

    /** Puts some columns of a chunk into an array, so many places further on. */
    static void copy(Chunk rows, BitSet positions, Column[] columns, int shift) {
        for (int position = positions.nextSetBit(0); position >= 0; position = positions.nextSetBit(position + 1)) {
            columns[position + shift] = rows.column(position);
        }
    }

    /** Returns the result for left rows that have no match. */
    Dstream leftAlone(Dstream lefts) {
        Schema rights = Schema.of(right.schema().fields());
        Supplier<UnaryOperator<Chunk>> padding = () -> {
            NullBuffers nulls = new NullBuffers();
            return rows -> combine(rows, nulls.of(rights, right.output(), rows.size()));
        };
        return MorselScan.append(lefts, new RowOperator(output, padding), run);
    }

    /** Returns the result for right rows that have no match, as one segment. */
    Dstream rightAlone(Dstream rights, long segment) {
        Schema lefts = Schema.of(left.schema().fields());
        Supplier<UnaryOperator<Chunk>> padding = () -> {
            NullBuffers nulls = new NullBuffers();
            LongColumnBuffer segments = new LongColumnBuffer(Type.INT64);
            return rows -> {
                Arrays.fill(segments.resize(rows.size()), segment);
                return combineWithRightKeys(
                        nulls.of(lefts, left.output(), rows.size()),
                        rows,
                        output.isSegmented() ? segments.column() : null);
            };
        };
        return MorselScan.append(rights, new RowOperator(output, padding), run);
    }
}

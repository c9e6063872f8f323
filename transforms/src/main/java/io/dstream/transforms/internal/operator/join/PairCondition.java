package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.RowException;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.expr.Expr;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.operator.join.range.Bound;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What two rows with equal keys must also meet to match: bounds that an index finds, and a test of each pair within those. */
final class PairCondition {
    private final List<Bound> bounds;
    private final @Nullable Expr test;
    private final Schema pairs;
    private final int leftWidth;
    private final int rightShift;
    private final boolean canFail;
    private final BitSet testedLeft;
    private final BitSet testedRight = new BitSet();

    /** Takes a test over the columns of a pair, which are the left ones and then the right ones but their leading keys. */
    PairCondition(List<Bound> bounds, @Nullable Expr test, Schema pairs, int leftWidth, int keyCount) {
        this.bounds = bounds;
        this.test = test;
        this.pairs = Schema.of(pairs.fields());
        this.leftWidth = leftWidth;
        this.rightShift = leftWidth - keyCount;
        Evaluator evaluator = test == null ? null : Evaluator.ofCondition("join", test, pairs);
        BitSet reads = evaluator == null ? new BitSet() : evaluator.reads();
        this.canFail = evaluator != null && evaluator.canFail();
        this.testedLeft = reads.get(0, leftWidth);
        reads.get(leftWidth, pairs.size()).stream().forEach(index -> testedRight.set(keyCount + index));
    }

    List<Bound> bounds() {
        return bounds;
    }

    boolean hasTest() {
        return test != null;
    }

    boolean canFail() {
        return canFail;
    }

    /** Returns how many columns the left table has before its rows are numbered. */
    int leftWidth() {
        return leftWidth;
    }

    BitSet testedLeft() {
        return testedLeft;
    }

    BitSet testedRight() {
        return testedRight;
    }

    /** Returns the left columns that the test or the bounds read. */
    BitSet leftColumns() {
        BitSet columns = (BitSet) testedLeft.clone();
        bounds.forEach(bound -> columns.set(bound.left()));
        return columns;
    }

    BitSet rightColumns() {
        BitSet columns = (BitSet) testedRight.clone();
        bounds.forEach(bound -> columns.set(bound.right()));
        return columns;
    }

    /** Returns the test for one lane, if there is one. */
    @Nullable
    Tester newTester() {
        return test == null ? null : new Tester(Evaluator.ofCondition("join", test, pairs));
    }

    final class Tester {
        private final Evaluator evaluator;

        private Tester(Evaluator evaluator) {
            this.evaluator = evaluator;
        }

        /** Selects the pairs of rows that pass, up to the first one for which it fails, and returns that failure. */
        @Nullable
        RowException select(Chunk lefts, Chunk rights, Selection passed) {
            Column[] columns = new Column[pairs.size()];
            JoinPlan.copy(lefts, testedLeft, columns, 0);
            JoinPlan.copy(rights, testedRight, columns, rightShift);
            Chunk both = Chunk.of(pairs, rights.size(), columns, null);
            RowException failure = null;
            while (true) {
                passed.selectAll(failure == null ? both.size() : (int) failure.row());
                try {
                    if (passed.size() > 0) {
                        evaluator.select(both, passed);
                    }
                    return failure;
                } catch (RowException bad) {
                    failure = bad;
                }
            }
        }
    }
}

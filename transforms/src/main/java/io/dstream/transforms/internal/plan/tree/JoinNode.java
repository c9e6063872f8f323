package io.dstream.transforms.internal.plan.tree;

import static io.dstream.transforms.internal.operator.hint.PlanHints.LEFT;
import static io.dstream.transforms.internal.operator.hint.PlanHints.RIGHT;

import io.dstream.Field;
import io.dstream.transforms.internal.operator.hint.KeyFilter;
import io.dstream.transforms.internal.operator.join.JoinStage;
import io.dstream.transforms.internal.operator.join.JoinStep;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.join.JoinOn.Expect;
import io.dstream.transforms.join.JoinOn.How;
import io.dstream.transforms.step.Stage;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A join, whose output is the left columns, and then the right ones but the keys. */
public final class JoinNode extends StepNode {
    private static final double SELECTIVE_SHARE = 0.25;

    private final How how;
    private final boolean isCross;

    /** Whether it can fail other than by a formula over one table, which fails alike whichever table is held. */
    private final boolean failsInOrder;

    private final Side[] sides;

    /** The positions in the right table of its columns that come out. */
    private final int[] rightColumns;

    private boolean arePaddedRowsDropped;

    /** What the plan knows of one input. */
    private static final class Side {
        final int[] keys;

        /** For each key, where the values that it has in the other input go. */
        final @Nullable KeyFilterSlot[] slots;

        /** The key filters of later joins that lie within it. */
        final List<KeyFilterSlot> passed = new ArrayList<>();

        boolean isFilteredEarly;
        boolean canFail;

        Side(int[] keys) {
            this.keys = keys;
            this.slots = new KeyFilterSlot[keys.length];
        }
    }

    JoinNode(JoinStep step, Stage stage, PlanNode... inputs) {
        super(step, stage, inputs);
        JoinOn on = step.on();
        how = on.how();
        JoinStage join = (JoinStage) stage;
        isCross = step.isCross();
        sides = new Side[] {new Side(join.namedKeys(LEFT)), new Side(join.namedKeys(RIGHT))};
        rightColumns = join.rightColumns();
        // Where right rows come out alone, the keys of both sides are converted to one type.
        boolean converts = false;
        for (int key = 0; key < keyCount() && keepsUnmatched(RIGHT); key++) {
            converts |= !keyField(LEFT, key).type().equals(keyField(RIGHT, key).type());
        }
        boolean bothUnique = on.expect() == Expect.ONE_TO_ONE;
        failsInOrder = converts || on.expect() != Expect.MANY_TO_MANY || join.canTestFail();
        boolean bothFail = converts || bothUnique || join.canFormulasFail() || join.canTestFail();
        sides[LEFT].canFail = bothFail || on.expect() == Expect.ONE_TO_MANY;
        sides[RIGHT].canFail = bothFail || on.expect() == Expect.MANY_TO_ONE;
    }

    /** Returns how many keys are columns of both inputs. The step may compute more, which come after those. */
    public int keyCount() {
        return sides[LEFT].keys.length;
    }

    /** Returns the position of a key in an input. */
    public int keyPosition(int input, int key) {
        return sides[input].keys[key];
    }

    /** Returns the columns of the right table that are read if the given ones of its own are. */
    public BitSet needsOfRight(BitSet wanted) {
        return ((JoinStage) stage()).needsOfRight(wanted);
    }

    private Field keyField(int input, int key) {
        return input(input).schema().field(keyPosition(input, key));
    }

    private boolean keepsUnmatched(int input) {
        return how == How.FULL || (input == LEFT ? how == How.LEFT || how == How.ANTI : how == How.RIGHT);
    }

    /** Tells whether the rows of an input that have no match come out, and are not all dropped by the filter that follows. */
    private boolean showsUnmatched(int input) {
        return keepsUnmatched(input) && !(input == LEFT && arePaddedRowsDropped);
    }

    /** Returns the first of the columns that a left join fills with nulls, or {@link #NONE} for any other. */
    public int firstPadded() {
        return how == How.LEFT ? input(LEFT).schema().size() : NONE;
    }

    /**
     * Records that a filter which stays after it drops every row in which those are null. Its inputs can then be filtered like those
     * of an inner join.
     */
    public void notePaddedRowsDropped() {
        arePaddedRowsDropped = true;
    }

    private boolean pairsRows() {
        return how != How.SEMI && how != How.ANTI;
    }

    @Override
    public boolean canFail() {
        return sides[LEFT].canFail || sides[RIGHT].canFail;
    }

    @Override
    public boolean blocksFilters() {
        return how == How.FULL || (sides[LEFT].canFail && sides[RIGHT].canFail);
    }

    /** A key stands for the columns of both sides. Any other column of a side must not be one that nulls can fill. */
    @Override
    int originOf(int input, int position) {
        int leftWidth = input(LEFT).schema().size();
        if (sides[input].canFail || (input == RIGHT && sides[LEFT].canFail)) {
            return NONE;
        }
        if (input == LEFT) {
            return position < leftWidth && !keepsUnmatched(RIGHT) ? position : NONE;
        }
        if (position >= leftWidth) {
            return showsUnmatched(LEFT) ? NONE : rightColumns[position - leftWidth];
        }
        int origin = NONE;
        int uses = 0;
        for (int key = 0; key < keyCount(); key++) {
            if (keyPosition(LEFT, key) == position) {
                origin = keyPosition(RIGHT, key);
                uses++;
            }
        }
        return uses == 1 && hasExactKeys(schema().field(position)) ? origin : NONE;
    }

    @Override
    public boolean settlesFilters(int input) {
        return input == LEFT || !keepsUnmatched(LEFT);
    }

    @Override
    public int outputOf(int position) {
        return keepsUnmatched(RIGHT) ? NONE : position;
    }

    @Override
    boolean keepsOrder() {
        return isOrderSeen() || failsInOrder;
    }

    @Override
    public boolean seesOrderOf(int input) {
        return canFail() || (isOrderSeen() && (input == LEFT || pairsRows()));
    }

    @Override
    public void deriveOrder() {
        super.deriveOrder();
        if (pairsRows()) {
            uniqueKey = null;
        }
    }

    /** Takes each row of the larger table to match one of the smaller. */
    @Override
    RowEstimate estimateFrom(RowEstimate left) {
        RowEstimate right = input(RIGHT).estimate();
        double share = (keepsUnmatched(RIGHT) ? 1 : left.share()) * (showsUnmatched(LEFT) ? 1 : right.share());
        if (isCross && pairsRows() && left.rows() >= 0 && right.rows() >= 0) {
            return new RowEstimate(left.unfiltered() * right.unfiltered(), share);
        }
        return new RowEstimate(
                pairsRows() ? Math.max(left.unfiltered(), right.unfiltered()) : left.unfiltered(), share);
    }

    /** The right table counts as large as what its steps would take in, if the keys of a filtered left one would reduce that. */
    long estimatedRows(int input) {
        long rows = input(input).estimate().rows();
        for (KeyFilterSlot slot : sides[input].slots) {
            if (input == RIGHT && slot != null && input(LEFT).estimate().share() < SELECTIVE_SHARE) {
                rows = Math.max(rows, slot.rowsOfSpared());
            }
        }
        return rows;
    }

    /** Tells whether rows of an input may be dropped unseen because the other input lacks their value of a key. */
    public boolean mayFilterKeys(int input, int key) {
        return !showsUnmatched(input)
                && !sides[input].canFail
                && !sides[LEFT].canFail
                && keyField(LEFT, key).type().equals(keyField(RIGHT, key).type())
                && !keyField(LEFT, key).type().isNested();
    }

    /** Returns a new place for the filter on a key of an input. */
    public KeyFilterSlot newSlot(int input, int key) {
        KeyFilterSlot slot =
                new KeyFilterSlot(keyField(input == LEFT ? RIGHT : LEFT, key).name());
        sides[input].slots[key] = slot;
        return slot;
    }

    /** Records that a condition from after the join has moved into an input. */
    public void noteFilter(int input) {
        sides[input].isFilteredEarly = true;
    }

    /** Records that the key filter of a later join has. */
    public void noteFilter(int input, KeyFilterSlot slot) {
        sides[input].passed.add(slot);
    }

    /** Tells whether an input will lack rows for the sake of later steps, if all key filters are filled. */
    public boolean mayBeFilteredEarly(int input) {
        return sides[input].isFilteredEarly || !sides[input].passed.isEmpty();
    }

    boolean isFilteredEarly(int input) {
        boolean isFiltered = sides[input].isFilteredEarly;
        for (KeyFilterSlot slot : sides[input].passed) {
            isFiltered |= slot.filter() != null;
        }
        return isFiltered;
    }

    /** A filter on the left hides how many rows have no match, which tells of a wrong key unless the right is filtered too. */
    boolean wantsKeyFilter(int input, int key) {
        return key < keyCount()
                && sides[input].slots[key] != null
                && (input == RIGHT || how == How.SEMI || input(RIGHT).estimate().isReduced() || isFilteredEarly(RIGHT));
    }

    void filterKeys(int input, int key, KeyFilter filter) {
        double unfiltered = input(input == LEFT ? RIGHT : LEFT).estimate().unfiltered();
        Objects.requireNonNull(sides[input].slots[key])
                .fill(filter, filter.rows() < unfiltered ? filter.rows() / unfiltered : 1);
        if (input == LEFT) {
            noteFilter(LEFT);
            noteFilter(RIGHT);
        }
    }

    public boolean isSemi() {
        return how == How.SEMI;
    }
}

package io.dstream.transforms.internal.plan.tree;

import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.internal.Inference;
import io.dstream.internal.hash.SortKey;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A node of the plan. Its first input is what the earlier steps give, and any others are the other tables of its step. Each
 * property defaults to the answer that forbids every rewrite.
 */
public abstract class PlanNode {
    /** The position of a column that has no counterpart. */
    public static final int NONE = -1;

    /** Finding where a column goes can take a pass over all columns. */
    private static final int MOST_KEYS_FOLLOWED = 16;

    /** A step scans its other tables through this array, so that it sees what the rules have made of them. */
    private final PlanNode[] inputs;

    private boolean isOrderSeen = true;
    List<SortKey> order = List.of();

    /** Columns in which no two rows are equal, if any are known. */
    @Nullable
    List<SortKey> uniqueKey;

    PlanNode(PlanNode... inputs) {
        this.inputs = inputs;
    }

    public abstract Schema schema();

    /** Returns its line of the plan. */
    public abstract String describe();

    public final int inputCount() {
        return inputs.length;
    }

    public final PlanNode input() {
        return inputs[0];
    }

    public final PlanNode input(int index) {
        return inputs[index];
    }

    /** Replaces an input by a node with the same columns. */
    public final void setInput(int index, PlanNode node) {
        inputs[index] = node;
    }

    /** Returns the nodes from the scan up to this one, without those of other tables. */
    public final List<PlanNode> chain() {
        List<PlanNode> chain = new ArrayList<>();
        chain.add(this);
        for (PlanNode node = this; node.inputCount() > 0; node = node.input()) {
            chain.add(node.input());
        }
        Collections.reverse(chain);
        return chain;
    }

    /** Returns this node and all below it, each before its inputs. Chains are too long for recursion. */
    public final List<PlanNode> topDown() {
        List<PlanNode> nodes = new ArrayList<>();
        nodes.add(this);
        for (int index = 0; index < nodes.size(); index++) {
            Collections.addAll(nodes, nodes.get(index).inputs);
        }
        return nodes;
    }

    /** Tells whether some row of its inputs could make it fail. The message would then count the rows before that one. */
    public boolean canFail() {
        return true;
    }

    public boolean runsUserCode() {
        return false;
    }

    /** Tells whether no filter can move from after it to before it. */
    public boolean blocksFilters() {
        return true;
    }

    /**
     * Returns the column of an input by which rows may be dropped there, if they are to be dropped by a column of the output.
     * It is asked only of a node that does not block filters.
     */
    int originOf(int input, int position) {
        return NONE;
    }

    /** Returns the column of an input to which a condition on an output column can move, or {@link #NONE}. */
    public final int filterTarget(int input, int position) {
        int origin = originOf(input, position);
        return origin != NONE
                        && areAlike(
                                schema().field(position), inputs[input].schema().field(origin))
                ? origin
                : NONE;
    }

    /** Tells whether an expression means the same on either column, and gives the same notices. */
    @SuppressWarnings("ReferenceEquality")
    static boolean areAlike(Field one, Field other) {
        return one.type().equals(other.type())
                && Inference.isUntyped(one) == Inference.isUntyped(other)
                && Inference.of(one).orderCaveat() == Inference.of(other).orderCaveat();
    }

    /** Tells whether equal keys of a column are the same to every expression, which 0.0 and -0.0 are not. */
    static boolean hasExactKeys(Field field) {
        return !field.type().isFloat() && !field.type().isNested();
    }

    /** Tells whether a condition that has moved to an input need not be tested again after this node. */
    public boolean settlesFilters(int input) {
        return true;
    }

    /** Returns the output column that has the values of a column of the first input, or {@link #NONE}. */
    public int outputOf(int position) {
        return NONE;
    }

    /** Tells whether its rows come in the order of the rows of its first input. */
    boolean keepsOrder() {
        return false;
    }

    /** Tells whether its reader can observe the order of its rows. */
    public final boolean isOrderSeen() {
        return isOrderSeen;
    }

    public final void setOrderSeen(boolean isSeen) {
        isOrderSeen = isSeen;
    }

    /** Tells whether the order of an input's rows could show in what its reader can observe, or in an error. */
    public boolean seesOrderOf(int input) {
        return true;
    }

    /**
     * Works out the order and the unique key of its rows from those of its first input. A node that can fail claims no order: a
     * reader that relied on one would not read all rows first, so a {@code head} could stop short of the bad row.
     */
    public void deriveOrder() {
        boolean keepsOrder = keepsOrder();
        order = keepsOrder && !canFail() ? carried(input().order) : List.of();
        uniqueKey = keepsOrder ? carriedWhole(input().uniqueKey) : null;
    }

    /** Returns as many leading keys of the first input as come out, at their new positions. */
    final List<SortKey> carried(List<SortKey> keys) {
        List<SortKey> kept = new ArrayList<>();
        for (SortKey key : keys) {
            int position = kept.size() < MOST_KEYS_FOLLOWED ? outputOf(key.position()) : NONE;
            if (position == NONE) {
                break;
            }
            kept.add(new SortKey(position, key.descending()));
        }
        return kept;
    }

    private @Nullable List<SortKey> carriedWhole(@Nullable List<SortKey> keys) {
        if (keys == null) {
            return null;
        }
        List<SortKey> kept = carried(keys);
        return kept.size() == keys.size() ? kept : null;
    }

    /** Tells whether its rows are sure to be in the order of some keys. */
    public final boolean isSortedBy(List<SortKey> keys) {
        for (int index = 0; index < keys.size(); index++) {
            if (index == order.size()
                    || order.get(index).position() != keys.get(index).position()
                    || order.get(index).descending() != keys.get(index).descending()) {
                return false;
            }
        }
        return true;
    }

    /** Tells whether rows that are equal in some columns are sure to follow each other. */
    public final boolean hasAdjacent(int[] positions) {
        BitSet columns = ColumnNames.union(new BitSet(), positions);
        int count = columns.cardinality();
        return count <= order.size() && positionsOf(order.subList(0, count)).equals(columns);
    }

    /** Tells whether no two rows are equal in some keys. */
    final boolean isUniqueIn(List<SortKey> keys) {
        if (uniqueKey == null) {
            return false;
        }
        BitSet missing = positionsOf(uniqueKey);
        missing.andNot(positionsOf(keys));
        return missing.isEmpty();
    }

    private static BitSet positionsOf(List<SortKey> keys) {
        BitSet positions = new BitSet();
        for (SortKey key : keys) {
            positions.set(key.position());
        }
        return positions;
    }

    /** Estimates its rows, given the key filters that are in force by now. */
    public final RowEstimate estimate() {
        RowEstimate rows = RowEstimate.UNKNOWN;
        for (PlanNode node : chain()) {
            rows = node.estimateFrom(rows);
        }
        return rows;
    }

    /** Estimates its rows from those of its first input. */
    RowEstimate estimateFrom(RowEstimate input) {
        return input;
    }
}

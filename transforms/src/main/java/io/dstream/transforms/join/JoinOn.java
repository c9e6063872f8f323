package io.dstream.transforms.join;

import io.dstream.Source;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.OtherTable;
import io.dstream.transforms.internal.operator.join.JoinStep;
import io.dstream.transforms.step.Step;
import java.io.Serializable;
import java.util.List;

/**
 * How two tables are joined, as in {@code JoinOn.keys("driver").how(How.LEFT).expect(Expect.MANY_TO_ONE)}.
 *
 * @param leftKeys the keys in the left table
 * @param rightKeys as many keys in the right table
 * @param how which rows come out
 * @param expect which side must not repeat a key
 */
public record JoinOn(List<String> leftKeys, List<String> rightKeys, How how, Expect expect) implements Serializable {
    /** Checks that there are keys. */
    public JoinOn {
        leftKeys = ColumnNames.atLeastOne("join", leftKeys);
        rightKeys = ColumnNames.atLeastOne("join", rightKeys);
    }

    /** Returns an inner join on columns that both tables have. */
    public static JoinOn keys(String... names) {
        return new JoinOn(List.of(names), List.of(names), How.INNER, Expect.MANY_TO_MANY);
    }

    /** Returns this join with other names for the keys of the right table. */
    public JoinOn rightOn(String... names) {
        return new JoinOn(leftKeys, List.of(names), how, expect);
    }

    /** Returns a join of another kind. */
    public JoinOn how(How kind) {
        return new JoinOn(leftKeys, rightKeys, kind, expect);
    }

    /** Returns a join that fails, naming the key, if a side that should have each key once repeats one. */
    public JoinOn expect(Expect multiplicity) {
        return new JoinOn(leftKeys, rightKeys, how, multiplicity);
    }

    /** Returns the step that joins with a table in this way. */
    public Step toStep(Source right) {
        return new JoinStep(new OtherTable(right), this);
    }

    /** Which rows a join gives. */
    public enum How {
        /** Each pair of rows with equal keys. */
        INNER,
        /** The pairs, and the left rows without a match. */
        LEFT,
        /** The pairs, and then the right rows without a match. */
        RIGHT,
        /** The pairs, and the rows of both sides without a match. */
        FULL,
        /** The left rows that have a match, once each and with no more columns. */
        SEMI,
        /** The left rows that have none. */
        ANTI
    }

    /** How often a key may occur on the left, and on the right. Keys with a null do not count. */
    public enum Expect {
        /** Anything goes. */
        MANY_TO_MANY,
        /** The right table has each key once. */
        MANY_TO_ONE,
        /** The left table has each key once. */
        ONE_TO_MANY,
        /** Both have each key once. */
        ONE_TO_ONE
    }
}

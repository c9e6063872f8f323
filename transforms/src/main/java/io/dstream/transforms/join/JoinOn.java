package io.dstream.transforms.join;

import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Source;
import io.dstream.expr.Expr;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.OtherTable;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.operator.join.JoinStep;
import io.dstream.transforms.step.Step;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How two tables are joined, as in {@code JoinOn.keys("driver").how(How.LEFT).expect(Expect.MANY_TO_ONE)} or
 * {@code JoinOn.cross().where("speed between low and high")}.
 *
 * @param leftKeys the keys in the left table, each a column or a formula
 * @param rightKeys as many keys in the right table
 * @param condition what else must be true of two rows that match, if anything
 * @param how which rows come out
 * @param expect which side must not repeat a key
 * @param prefix what the names of the right table's columns are to start with
 */
public record JoinOn(
        List<String> leftKeys,
        List<String> rightKeys,
        @Nullable Expr condition,
        How how,
        Expect expect,
        String prefix) implements Serializable {
    /** Checks that any expectation has keys to be about. */
    public JoinOn {
        leftKeys = List.copyOf(leftKeys);
        rightKeys = List.copyOf(rightKeys);
        if (expect != Expect.MANY_TO_MANY && (leftKeys.isEmpty() || condition != null)) {
            throw new PlanException(Diagnostic.of(
                    Remedy.of("expect"),
                    " is for a join on keys alone. The notice of a join counts the repeated rows."));
        }
    }

    /** Returns an inner join on columns that both tables have, or on formulas such as {@code lower(name)} or {@code at.id}. */
    public static JoinOn keys(String... names) {
        List<String> keys = ColumnNames.atLeastOne("join", List.of(names));
        return new JoinOn(keys, keys, null, How.INNER, Expect.MANY_TO_MANY, "");
    }

    /** Returns a join without keys, which pairs every row with every other unless {@link #where(String)} narrows that. */
    public static JoinOn cross() {
        return new JoinOn(List.of(), List.of(), null, How.INNER, Expect.MANY_TO_MANY, "");
    }

    /** Returns this join with other columns or formulas for the keys of the right table. */
    public JoinOn rightOn(String... names) {
        return new JoinOn(leftKeys, ColumnNames.atLeastOne("join", List.of(names)), condition, how, expect, prefix);
    }

    /**
     * Returns a join in which rows match only if a condition is true too. It names the columns as an inner join gives them.
     * Equalities and ranges between the two tables are looked up, and other conditions are tested on each pair.
     */
    public JoinOn where(String text) {
        return where(Expr.parse(text));
    }

    /** Does what {@link #where(String)} does, given an expression. */
    public JoinOn where(Expr more) {
        return new JoinOn(leftKeys, rightKeys, condition == null ? more : condition.and(more), how, expect, prefix);
    }

    /** Returns a join of another kind. */
    public JoinOn how(How kind) {
        return new JoinOn(leftKeys, rightKeys, condition, kind, expect, prefix);
    }

    /** Returns a join that fails, naming the key, if a side that should have each key once repeats one. */
    public JoinOn expect(Expect multiplicity) {
        return new JoinOn(leftKeys, rightKeys, condition, how, multiplicity, prefix);
    }

    /** Returns a join that puts a text before the name of each column that it adds. */
    public JoinOn prefix(String text) {
        return new JoinOn(leftKeys, rightKeys, condition, how, expect, text);
    }

    /** Returns the step that joins with a table in this way. */
    public Step toStep(Source right) {
        return new JoinStep(new OtherTable(right), this, UserFunctions.NONE);
    }

    /** Which rows a join gives. */
    public enum How {
        /** Each pair of rows that match. */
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

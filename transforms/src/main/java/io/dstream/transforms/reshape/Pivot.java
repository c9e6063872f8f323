package io.dstream.transforms.reshape;

import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.operator.reshape.PivotStep;
import io.dstream.transforms.internal.operator.reshape.PivotSurveyStep;
import io.dstream.transforms.step.Step;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a long table is made wide, as in {@code Pivot.of("month", "sales").ids("shop").aggregate("sum")}.
 *
 * @param names the columns whose values, joined by {@code _}, name the new columns
 * @param values the column that fills them
 * @param ids the columns that tell the rows apart; none stands for all the others
 * @param aggregate the aggregate that makes one value of a cell's many, or null if that is an error
 * @param levels the new columns; none stands for all that the data has, in order of first appearance
 */
public record Pivot(
        List<String> names,
        String values,
        List<String> ids,
        @Nullable String aggregate,
        List<String> levels) implements Serializable {
    /** Checks that there are names. */
    public Pivot {
        names = ColumnNames.atLeastOne("pivot", names);
        ids = List.copyOf(ids);
        levels = List.copyOf(levels);
    }

    /** Returns a pivot that makes a column for each value of some, filled from another. */
    public static Pivot of(List<String> names, String values) {
        return new Pivot(names, values, List.of(), null, List.of());
    }

    /** Returns a pivot that makes a column for each value of one, filled from another. */
    public static Pivot of(String names, String values) {
        return of(List.of(names), values);
    }

    /** Returns this pivot with a row for each key of some columns. */
    public Pivot ids(String... columns) {
        return new Pivot(names, values, List.of(columns), aggregate, levels);
    }

    /** Returns this pivot with an aggregate, such as {@code sum} or one from {@code Pipeline.using}, for the values of each cell. */
    public Pivot aggregate(String function) {
        return new Pivot(names, values, ids, function, levels);
    }

    /** Returns this pivot with columns that are fixed before any row is read. Values for other columns are left out, with a notice. */
    public Pivot levels(String... columns) {
        return new Pivot(names, values, ids, aggregate, List.of(columns));
    }

    /** Returns the step. */
    public Step toStep() {
        return levels.isEmpty()
                ? new PivotSurveyStep(this, UserFunctions.NONE)
                : new PivotStep(this, levels, UserFunctions.NONE);
    }
}

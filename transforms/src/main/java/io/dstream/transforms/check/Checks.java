package io.dstream.transforms.check;

import io.dstream.PlanException;
import io.dstream.Source;
import io.dstream.expr.Expr;
import io.dstream.internal.Copies;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.batch.AssertStep;
import io.dstream.transforms.internal.operator.batch.ReferencedKeyStep;
import io.dstream.transforms.internal.operator.row.SelectStep;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Steps;
import java.util.List;
import java.util.stream.Stream;

/**
 * What all rows of a table must satisfy, as in {@code Checks.that("qty >= 0").unique("id").presentIn(shops, "shop")}. It is
 * immutable. A null fails a condition. As in SQL, a key with a null in it passes the checks of keys.
 */
public final class Checks {
    private final AssertStep step;

    /** The joins that mark the rows whose keys other tables have. */
    private final List<Step> lookups;

    private Checks(AssertStep step, List<Step> lookups) {
        this.step = step;
        this.lookups = lookups;
    }

    /** Starts with any number of conditions, such as {@code qty >= 0}, that must be true in every row. */
    public static Checks that(String... conditions) {
        List<Expr> parsed = Stream.of(conditions).map(Expr::parse).toList();
        return new Checks(new AssertStep(parsed, List.of(), List.of()), List.of());
    }

    /** Adds a condition that must be true in every row. */
    public Checks and(Expr condition) {
        return new Checks(
                new AssertStep(Copies.plus(step.conditions(), condition), step.uniqueKeys(), step.references()),
                lookups);
    }

    /** Demands that no row repeats the values that an earlier one has in all these columns. */
    public Checks unique(String... key) {
        List<String> columns = ColumnNames.atLeastOne("A unique key", List.of(key));
        return new Checks(
                new AssertStep(step.conditions(), Copies.plus(step.uniqueKeys(), columns), step.references()), lookups);
    }

    /** Demands that another table has each row's key, in columns of the same names. */
    public Checks presentIn(Source other, String... key) {
        return presentIn(other, List.of(key), List.of(key));
    }

    /** Demands that another table has each row's key, in as many columns of its own. Keys match as they do in a join. */
    public Checks presentIn(Source other, List<String> key, List<String> otherKey) {
        String[] theirs = otherKey.toArray(String[]::new);
        JoinOn on = JoinOn.keys(key.toArray(String[]::new)).rightOn(theirs).how(JoinOn.How.LEFT);
        Pipeline table = Pipeline.from(other);
        String marker = "(present " + (lookups.size() + 1) + ")";
        String name = table.source().inputName();
        Pipeline keys = table.then(new ReferencedKeyStep(new SelectStep(otherKey), name));
        Step lookup = on.toStep(keys.distinct().mutate(marker, Expr.lit(true)));
        AssertStep.Reference reference = new AssertStep.Reference(List.copyOf(key), name);
        return new Checks(
                new AssertStep(step.conditions(), step.uniqueKeys(), Copies.plus(step.references(), reference)),
                Copies.plus(lookups, lookup));
    }

    /** Returns the steps that make the checks. */
    public Steps toSteps() {
        if (step.conditions().isEmpty() && step.uniqueKeys().isEmpty() && lookups.isEmpty()) {
            throw new PlanException("assert needs a condition, a unique key, or a table that must have the keys.");
        }
        return new Steps(Copies.plus(lookups, step));
    }
}

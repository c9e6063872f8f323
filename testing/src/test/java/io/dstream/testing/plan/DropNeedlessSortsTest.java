package io.dstream.testing.plan;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.plan.Plans.assertPlan;
import static io.dstream.testing.plan.Plans.assertUnchanged;
import static io.dstream.testing.plan.Plans.table;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.join.JoinOn.How;
import java.util.List;
import org.junit.jupiter.api.Test;

class DropNeedlessSortsTest {
    private final Pipeline rows = table("rows", "k,a,f\n2,1,0.0\n1,3,1.5\n2,9223372036854775807,-0.0\n1,2,0.5\n");

    @Test
    void anOrderThatIsAlreadyThereIsNotMadeAgain() {
        assertPlan(rows.sort("k", "a").rename("k", "key").sort("key"), "rows\nsort k, a\nrename {k=key}\n");
        assertPlan(
                rows.sort("k:desc").aggregate(List.of("k"), "a = first(a)").sort("k:desc"),
                "rows\nsort k:desc\naggregate a = first(a) by k\n");
        assertUnchanged(rows.sort("k").sort("k:desc"));
        assertUnchanged(rows.sort("k").sort("k", "a"));
        assertUnchanged(rows.sort("k").mutate("k = a % 2").sort("k"));
    }

    @Test
    void anOrderThatNothingSeesIsNotMade() {
        assertPlan(rows.sort("a").count(), "rows\ncount\n");
        assertPlan(rows.sort("a").aggregate("n = count_distinct(k)"), "rows\naggregate n = count_distinct(k)\n");
        assertPlan(
                rows.sort("a").aggregate(List.of("k"), "top = max(a)").sort("top", "k"),
                "rows\naggregate top = max(a) by k\nsort top, k\n");
        assertPlan(
                rows.join(rows.sort("a"), JoinOn.keys("k").how(How.SEMI)), "rows\nsemi join [ rows ] on k\n    rows\n");
    }

    @Test
    void tiesFirstValuesAndRowNumbersShowTheOrder() {
        assertUnchanged(rows.sort("a").sort("k"));
        assertUnchanged(rows.sort("a").aggregate(List.of("k"), "n = count()").sort("n"));
        assertUnchanged(rows.sort("a").aggregate("a = last(a)"));
        assertUnchanged(rows.sort("a:desc").aggregate("low = min(f)"));
        assertUnchanged(rows.sort("a").duplicates("k").aggregate("top = max(a)"));
        assertUnchanged(rows.sort("a").mutate("next = a + 1").count());
    }

    @Test
    void aSortStillReadsPastWhereHeadStops() {
        assertThatThrownBy(rows.sort("a").mutate("next = a + 1").sort("a").head(1)::memCopy)
                .isInstanceOf(DataException.class);
    }

    @Test
    void aSortStillEndsTheSegments() {
        assertRows(rows.segment("k").sort("a").aggregate("n = count()"), "n\n4\n");
    }
}

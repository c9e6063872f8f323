package io.dstream.testing.plan;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.plan.Plans.assertPlan;
import static io.dstream.testing.plan.Plans.assertUnchanged;
import static io.dstream.testing.plan.Plans.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.transforms.Pipeline;
import io.dstream.transforms.window.Over;
import org.junit.jupiter.api.Test;

class LimitRowsPerKeyTest {
    private final Pipeline rows = table("rows", "k,f,n\na,1.5,1\nb,NaN,2\na,3.5,3\nb,2.5,4\na,3.5,5\nb,,6\na,0.5,7\n");
    private final Over byKey = Over.group().by("k");

    private static void assertSifts(Pipeline pipeline, String expectedRows) {
        assertThat(Plans.steps(pipeline).lines().count())
                .isGreaterThan(Plans.steps(Plans.asWritten(pipeline)).lines().count());
        assertRows(pipeline.select("n"), expectedRows);
    }

    @Test
    void numberedRowsOfASort() {
        Pipeline numbered = rows.sort("f:desc").window(byKey, "place = row_number()");

        assertSifts(numbered.filter("place <= 2"), "n\n2\n3\n5\n4\n");
        assertSifts(numbered.filter("place = 2 and f < 3"), "n\n4\n");
        assertUnchanged(numbered.filter("place > 2"));
        assertUnchanged(numbered.filter("place <= 2 or n = 7"));
    }

    @Test
    void ranksKeepTheirTiesAndPutNaNLast() {
        assertSifts(rows.window(byKey, "place = rank(-f)").filter("place < 2"), "n\n3\n4\n5\n");
        assertSifts(rows.window(byKey, "place = rank(f)").filter("place < 2"), "n\n4\n7\n");
    }

    @Test
    void theFirstRowOfEachKeyAfterASort() {
        assertSifts(rows.sort("f").distinct("k"), "n\n7\n4\n");
        assertUnchanged(rows.sort("f").duplicates("k"));
    }

    @Test
    void noRowIsDroppedThatAnotherResultNeeds() {
        assertUnchanged(rows.sort("f")
                .window(byKey, "place = row_number()", "all = count()")
                .filter("place = 1"));
        assertUnchanged(rows.window(byKey, "place = rank(f - mean(f))").filter("place = 1"));
        assertUnchanged(rows.segment("k").window("place = rank(f)").filter("place = 1"));
    }

    @Test
    void aFilterDoesNotKeepASortFromHoldingOnlyItsTop() {
        assertPlan(rows.sort("f").filter("n > 1").head(2), "rows\nfilter n > 1\nsort f  (keeps the first 2)\nhead 2\n");
    }
}

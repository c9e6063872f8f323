package io.dstream.testing.plan;

import static io.dstream.testing.plan.Plans.assertPlan;
import static io.dstream.testing.plan.Plans.assertUnchanged;
import static io.dstream.testing.plan.Plans.table;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.transforms.Pipeline;
import org.junit.jupiter.api.Test;

class MergeFiltersTest {
    private final Pipeline rows = table("rows", "a,b\n1,1\n9223372036854775807,\n3,0\n");

    @Test
    void filtersThatCannotFailJoinTheOneBefore() {
        assertPlan(
                rows.dropNA("b").filter("a > 1").filter("b < 1"),
                "rows\ndrop-na b then filter a > 1 then filter b < 1\n");
        assertPlan(rows.filter("b + 1 > 0").filter("a > 1"), "rows\nfilter b + 1 > 0 then filter a > 1\n");
    }

    @Test
    void oneThatCanFailCountsOnlyTheRowsThatReachIt() {
        Pipeline failing = rows.filter("a > 1").filter("a + 1 > 0");

        assertUnchanged(failing);
        assertThatThrownBy(failing::memCopy).hasMessageContaining("ow 1");
    }
}

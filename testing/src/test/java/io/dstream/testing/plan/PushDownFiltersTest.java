package io.dstream.testing.plan;

import static io.dstream.testing.plan.Plans.assertPlan;
import static io.dstream.testing.plan.Plans.assertUnchanged;
import static io.dstream.testing.plan.Plans.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Settings;
import io.dstream.TypeException;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.join.JoinOn.Expect;
import io.dstream.transforms.join.JoinOn.How;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PushDownFiltersTest {
    private final Pipeline left =
            table("left", "k,a,f\n1,10,0.0\n2,20,-0.0\n2,,1.5\n3,9223372036854775807,2.5\n,5,1.5\n");
    private final Pipeline right = table("right", "k,b,a\n2,x,1\n3,y,2\n4,z,3\n2,y,4\n");

    @Test
    void aFilterPassesColumnStepsAndSortsUnderTheNamesItHasThere() {
        assertPlan(
                left.rename(Map.of("k", "a", "a", "k"))
                        .mutate("g = f * 2")
                        .sort("g")
                        .filter("A > 1 and g < 4"),
                """
                left
                filter k > 1
                rename {a=k, k=a} then mutate g = f * 2
                filter g < 4
                sort g
                """);
    }

    @Test
    void eachPartGoesToItsSideOfAJoinAndOneOnTheKeyToBoth() {
        assertPlan(left.join(right, "k").filter("f < 2 and a_right > 1 and k < 4 and a > a_right"), """
                left
                filter f < 2 and k < 4
                inner join [ right ] on k
                    right
                    filter a > 1 and k < 4
                filter a > a_right
                """);
    }

    @Test
    void aConditionOnAComputedColumnCrossesAJoinAsItsExpression() {
        assertPlan(
                left.join(right, "k")
                        .mutate("f = a_right / 2", "g = f + 1")
                        .filter("f > 1")
                        .filter("g < 3"),
                """
                left
                inner join [ right ] on k
                    right
                    filter a / 2 > 1
                mutate f = a_right / 2, g = f + 1
                filter g < 3
                """);
    }

    @Test
    void theSideThatNullsCanFillKeepsItsRows() {
        JoinOn on = JoinOn.keys("k");

        assertPlan(left.join(right, on.how(How.LEFT)).filter("b is null and f < 2"), """
                left
                filter f < 2
                left join [ right ] on k
                    right
                filter b is null
                """);
        assertPlan(left.join(right, on.how(How.RIGHT)).filter("f is null and b != 'x'"), """
                left
                right join [ right ] on k
                    right
                    filter b != 'x'
                filter f is null
                """);
        assertUnchanged(left.join(right, on.how(How.FULL)).filter("k > 2 and b = 'y' and f > 0"));
    }

    @Test
    void aLeftJoinIsFilteredLikeAnInnerOneIfItsNullsAreDropped() {
        Pipeline joined = left.join(right, JoinOn.keys("k").how(How.LEFT));

        assertPlan(joined.filter("b = 'x' and f < 2 and (a_right is null or a_right > 0)"), """
                left
                filter f < 2
                left join [ right ] on k
                    right
                    filter b = 'x' and (a is null or a > 0)
                filter b = 'x' and (a_right is null or a_right > 0)
                """);
        assertUnchanged(joined.filter("coalesce(b, 'x') = 'x'"));
        assertUnchanged(joined.filter("b = 'x' or f > 1"));
    }

    @Test
    void anOrSaysSomethingOfEachSide() {
        assertPlan(left.join(right, "k").filter("a = 20 and b = 'x' or f > 1 and b = 'y'"), """
                left
                filter a = 20 or f > 1
                inner join [ right ] on k
                    right
                    filter b = 'x' or b = 'y'
                filter a = 20 and b = 'x' or f > 1 and b = 'y'
                """);
        assertUnchanged(left.join(right, "k").filter("a = 20 or b = 'y'"));
    }

    @Test
    void onlyTheKeysOfGroupsAreFilteredEarly() {
        assertPlan(left.aggregate(List.of("k"), "n = count()").filter("k > 1 and n > 1"), """
                left
                filter k > 1
                aggregate n = count() by k
                filter n > 1
                """);
        assertPlan(left.distinct("k").filter("k > 1 and f > 1"), "left\nfilter k > 1\ndistinct k\nfilter f > 1\n");
    }

    @Test
    void equalFloatKeysNeedNotBeTheSameValue() {
        assertUnchanged(left.aggregate(List.of("f"), "n = count()").filter("1 / f > 0"));
        assertUnchanged(left.distinct("f").filter("1 / f < 0"));
    }

    @Test
    void aFilterGoesIntoEveryTableOfAStackThatAllHaveItsColumns() {
        assertPlan(left.stack(right.drop("b")).filter("a < 15 and f is null"), """
                left
                filter a < 15
                stack [ right ]
                    right
                    filter a < 15
                    drop b
                filter f is null
                """);
    }

    @Test
    void nothingMovesThatCanFailOrPastWhatCan() {
        assertUnchanged(left.join(right, "k").filter("f > 1 and a + 1 > 0"));
        assertUnchanged(left.mutate("next = a + 1").filter("k < 3"));
        assertUnchanged(left.filter("a + 1 > 0").sort("f").head(9).filter("k < 3"));
        assertUnchanged(left.aggregate(List.of("k"), "total = sum(a)").filter("k < 3"));
        assertUnchanged(
                left.join(right, JoinOn.keys("k").expect(Expect.MANY_TO_ONE)).filter("b = 'x'"));
    }

    @Test
    void nothingMovesPastUserCodeOrAStepThatLooksAtNeighbours() {
        assertUnchanged(left.filter((chunk, rows) -> {}).filter("k > 1"));
        assertUnchanged(left.window("before = lag(f)").filter("k > 1"));
        assertUnchanged(left.segment("f").filter("k > 1"));
    }

    @EveryMode
    void aConditionThatTheTrueTypesDoNotSuitIsStillRefused(Mode mode) {
        Pipeline late = mode.csv("k,v\n" + "1,1\n".repeat(20) + "9,many\n");

        assertThatThrownBy(late.join(right, "k").filter("v > 0")::memCopy).isInstanceOf(TypeException.class);
    }

    @Test
    void aJoinDoesNotReportTheRowsThatALaterFilterLeftWithoutAMatch() {
        List<String> notices = new ArrayList<>();

        right.join(right.distinct("k"), "k")
                .filter("b_right = 'z' and k > 3")
                .with(Settings.defaults().withNotices(notices::add))
                .memCopy();
        right.join(table("all", "k,c\n2,1\n3,2\n4,3\n"), "k")
                .filter("c > 2")
                .with(Settings.defaults().withNotices(notices::add))
                .memCopy();

        assertThat(notices).isEmpty();
    }
}

package io.dstream.testing.operator.row;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ColumnStepsTest {
    private static final String CSV = "trip,Speed,\"a,b\"\n1,10,x\n2,20,y\n";

    @EveryMode
    void selectOrdersAndDropKeepsTheOrder(Mode mode) {
        assertRows(mode.csv(CSV).select("Speed", "trip"), "Speed,trip\n10,1\n20,2\n");
        assertRows(mode.csv(CSV).drop("Speed"), "trip,\"a,b\"\n1,x\n2,y\n");
    }

    @EveryMode
    void aNameMatchesExactlyOrElseInAnyCaseOrAsAList(Mode mode) {
        assertRows(mode.csv(CSV).select("a,b", "speed,TRIP"), "\"a,b\",Speed,trip\nx,10,1\ny,20,2\n");
        assertRows(mode.csv("id,ID\n1,2\n").select("ID"), "ID\n2\n");
        assertThatThrownBy(mode.csv("id,ID\n1,2\n").select("Id")::open).isInstanceOf(PlanException.class);
    }

    @EveryMode
    void renameSwapsAndFollowsSegmentKeys(Mode mode) {
        Pipeline swapped = mode.csv(CSV).segment("trip").rename(Map.of("trip", "Speed", "Speed", "trip"));

        assertRows(swapped.select("trip"), "trip\n10\n20\n");
        assertThat(swapped.schema().segmentKeys()).containsExactly("Speed");
    }

    @EveryMode
    void mutateAppendsANewNameAndReplacesAnOldOneInPlace(Mode mode) {
        assertRows(mode.csv("a,b\n1,2\n3,\n").mutate("c = a + b", "a = a / 2"), "a,b,c\n0.5,2,3\n1.5,,\n");
    }

    @Test
    void everyStepSuggestsTheNearestNameAndListsTheRest() {
        Pipeline rows = Pipeline.from(Csv.parse(CSV));

        for (Pipeline misspelt : List.of(
                rows.select("trips"),
                rows.drop("trips"),
                rows.rename("trips", "t"),
                rows.filter("trips > 0"),
                rows.mutate("t = trips"),
                rows.dropNA("trips"),
                rows.convert(Map.of("trips", Type.INT8)),
                rows.segment("trips"),
                rows.diffChunk("trips", 1),
                rows.aggregate("t = max(trips)"))) {
            assertThatThrownBy(misspelt::open)
                    .isInstanceOf(PlanException.class)
                    .hasMessageContainingAll("\"trips\"", "Did you mean \"trip\"?", "Speed");
        }
    }

    @Test
    void aTableKeepsAtLeastOneColumnAndDistinctNames() {
        Pipeline rows = Pipeline.from(Csv.parse(CSV));

        assertThatThrownBy(rows.drop("trip", "Speed", "a,b")::open).hasMessageContaining("no column");
        assertThatThrownBy(rows::select).hasMessageContaining("at least one column");
        assertThatThrownBy(rows.select("trip", "trip")::open).hasMessageContaining("Two columns");
        assertThatThrownBy(rows.rename("trip", "Speed")::open).hasMessageContaining("Two columns");
    }
}

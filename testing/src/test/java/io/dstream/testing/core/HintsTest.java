package io.dstream.testing.core;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.check.Checks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the library says of common mistakes, without the help of the command. */
class HintsTest {
    private final Pipeline trips = Pipeline.from(DataFrame.builder()
                    .add("trip", new long[] {1, 2})
                    .add("speed", new long[] {30, 50})
                    .build())
            .mutate("road = 'urban'", "\"km/h\" = speed");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "road == \"urban\"",
                "trip > 0 and road != urban",
                "road in ('a', urban)",
                "road like urban",
                "list_filter(split(road, ','), x -> x = urban) is null"
            })
    void textWithoutSingleQuotesIsToldOfThem(String condition) {
        assertThatThrownBy(() -> trips.filter(condition).schema())
                .hasMessageContainingAll("No column \"urban\"", "single quotes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"colour = 'red'", "trip = sped", "trip = colour + 1"})
    void otherUnknownColumnsAreNot(String condition) {
        assertThatThrownBy(() -> trips.filter(condition).schema())
                .hasMessageContaining("No column")
                .hasMessageNotContaining("quotes");
    }

    @Test
    void aNameThatIsNotOneWordIsToldOfDoubleQuotes() {
        assertThatThrownBy(() -> trips.filter("2 * km/h > 1").schema())
                .hasMessageContaining("\"km/h\" needs those double quotes");
        assertThatThrownBy(() -> trips.aggregate("mean(Sample Number)"))
                .hasMessageContaining("name with spaces in double quotes");
        assertThatThrownBy(() -> trips.aggregate("mean(speed")).hasMessageContaining("Close the bracket.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            speed desc            | speed:desc
            trip, speed ascending | speed:asc
            abs(speed) DESC       | abs(speed):DESC
            desc                  | COL:desc
            """)
    void aDirectionAfterASpaceIsToldOfTheColon(String key, String meant) {
        assertThatThrownBy(() -> trips.sort(key).schema()).hasMessageContaining("write \"" + meant + "\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"desc", "item desc", "item* desc", "1 + desc", "abs(speed): desc"})
    void aKeyMayStillEndInADirection(String key) {
        Pipeline table = key.contains("item") ? trips.mutate("\"item desc\" = -trip") : trips.mutate("desc = -trip");

        assertRows(table.sort(key).select("trip"), "trip\n2\n1\n");
    }

    @Test
    void aKeyAmongAggregatesIsToldWhereKeysGo() {
        assertThatThrownBy(() -> trips.aggregate("trip", "m = mean(speed)"))
                .hasMessageContainingAll("\"trip\" is not an aggregate", "aggregate(List.of(KEY), ...)");
    }

    @Test
    void aCheckNamesTheOtherTableIfThatLacksTheKey() {
        DataFrame other = DataFrame.builder().add("id", new long[] {1}).build();

        assertThatThrownBy(() ->
                        trips.assertThat(Checks.that().presentIn(other, "trip")).schema())
                .hasMessageContaining("In " + other.inputName() + ", which must have the keys: No column \"trip\"");
        assertThatThrownBy(() ->
                        trips.assertThat(Checks.that().presentIn(other, "id")).schema())
                .hasMessageContaining("No column \"id\"")
                .hasMessageNotContaining("must have the keys");
    }
}

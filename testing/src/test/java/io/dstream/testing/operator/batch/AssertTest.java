package io.dstream.testing.operator.batch;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.TypeException;
import io.dstream.internal.exec.Driver;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.check.CheckFailedException;
import io.dstream.transforms.check.CheckFailedException.Failure;
import io.dstream.transforms.check.Checks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class AssertTest {
    private static final String ORDERS = """
            id,shop,qty
            1,a,4
            2,b,0
            ,,1
            ,a,2
            """;

    @EveryMode
    void rowsThatPassComeOutUnchangedAndNullKeysPass(Mode mode) {
        Checks checks = Checks.that("qty >= 0")
                .unique("id")
                .presentIn(mode.csv("name,qty\na,1\nb,2\na,3\n"), List.of("shop"), List.of("name"));

        assertRows(mode.csv(ORDERS).assertThat(checks), ORDERS);
    }

    @EveryMode
    void eachFailedCheckHasItsCountAndFirstRows(Mode mode) {
        Pipeline checked = mode.csv("id,shop,qty\n1,a,4\n2,x,-1\n2,a,\n2,a,-3\n5,y,-4\n")
                .assertThat(Checks.that("qty >= 0", "id > 0")
                        .unique("id")
                        .unique("id", "shop")
                        .presentIn(
                                DataFrame.builder()
                                        .add("shop", new String[] {"a"})
                                        .build(),
                                "shop"))
                .select("shop");

        List<Failure> failures = failuresOf(checked);

        assertThat(failures).extracting(Failure::rows).containsExactly(4L, 2L, 1L, 2L);
        assertThat(failures.get(0).check()).isEqualTo("qty >= 0");
        assertThat(failures.get(0).examples())
                .containsExactly("row 2: qty = \"-1\"", "row 3: qty = null", "row 4: qty = \"-3\"");
        assertThat(failures.get(2).examples()).containsExactly("row 4: id = \"2\", shop = \"a\"");
        assertThat(failures.get(3).examples()).containsExactly("row 2: shop = \"x\"", "row 5: shop = \"y\"");
    }

    @EveryMode
    void laterStepsCannotHideAFailure(Mode mode) {
        Pipeline checked = mode.csv("v\n1\n2\n3\n0\n").assertThat("v > 0");

        for (Pipeline later :
                List.of(checked.head(1), checked.head(0), checked.filter("v > 0"), checked.schemaTable())) {
            assertThat(failuresOf(later)).extracting(Failure::rows).containsExactly(1L);
            assertThatThrownBy(() -> later.records(Anything.class).toList()).isInstanceOf(CheckFailedException.class);
        }
        assertThat(checked.schema().names()).containsExactly("v");
    }

    record Anything() {}

    @EveryMode
    void noRowFromTheFirstBadOneOnReachesLaterStepsAndAResetCountsAfresh(Mode mode) {
        try (Dstream rows = Driver.scan(mode.csv("v\n1\n2\n0\n4\n").assertThat("v > 0"))) {
            for (int pass = 0; pass < 2; pass++) {
                List<Long> seen = new ArrayList<>();
                assertThatThrownBy(() -> {
                            while (rows.next()) {
                                Arrays.stream(rows.get("v").asLongs().toArray()).forEach(seen::add);
                            }
                        })
                        .hasMessageContaining("fails in 1 of 4 rows");
                assertThat(seen).containsExactly(1L, 2L);
                rows.reset();
            }
        }
    }

    @EveryMode
    void segmentsAreKept(Mode mode) {
        Pipeline counts = mode.csv("k,v\na,1\na,2\nb,3\n")
                .segment("k")
                .assertThat(Checks.that("true").unique("v").presentIn(mode.csv("k\nb\na\n"), "k"))
                .aggregate("n = count()");

        assertRows(counts, "k,n\na,2\nb,1\n");
    }

    @Test
    void countsAreExactWhenKeysSpill() {
        Random random = new Random(1);
        long[] ids =
                random.longs(200_000, 0, 1L << 18).map(id -> id * 1_000_003).toArray();
        Checks checks = Checks.that("id % 2 = 0").unique("id").presentIn(frame(Arrays.copyOf(ids, 100_000)), "id");
        Set<Long> known = Arrays.stream(ids, 0, 100_000).boxed().collect(Collectors.toSet());

        Pipeline checked = Pipeline.from(frame(ids))
                .with(Settings.defaults().withMemory(4 << 20))
                .assertThat(checks);

        assertThat(failuresOf(checked))
                .extracting(Failure::rows)
                .containsExactly(
                        Arrays.stream(ids).filter(id -> id % 2 != 0).count(),
                        ids.length - Arrays.stream(ids).distinct().count(),
                        Arrays.stream(ids).filter(id -> !known.contains(id)).count());
    }

    @Test
    void checksThatMakeNoSenseAreRefused() {
        Pipeline table = Pipeline.from(frame(new long[] {1}));

        assertThatThrownBy(() -> table.assertThat()).hasMessageContaining("needs a condition");
        assertThatThrownBy(() -> table.assertThat("id + 1").memCopy()).isInstanceOf(TypeException.class);
    }

    private static DataFrame frame(long[] ids) {
        return DataFrame.builder().add("id", ids).build();
    }

    private static List<Failure> failuresOf(Pipeline table) {
        return catchThrowableOfType(CheckFailedException.class, table::memCopy).failures();
    }
}

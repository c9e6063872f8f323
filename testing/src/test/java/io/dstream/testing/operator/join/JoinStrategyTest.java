package io.dstream.testing.operator.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.ValueRange;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.TableAssertions;
import io.dstream.testing.fixture.RandomTables;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.hint.KeyFilter;
import io.dstream.transforms.internal.operator.hint.PlanHints;
import io.dstream.transforms.internal.operator.join.JoinStep;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.join.JoinOn.How;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds each way to do a join to the definition, whatever the plan has estimated. */
class JoinStrategyTest {
    private static final Hints RIGHT_FIRST = new Hints(1_000_000, 1_000_000, true);
    private static final Hints LEFT_FIRST = new Hints(0, 1_000_000, true);
    private static final Hints LEFT_AS_TABLE = new Hints(0, 1_000_000, false);
    private static final Hints LEFT_UNDERESTIMATED = new Hints(0, 1, false);
    private static final List<Hints> ALL_HINTS = List.of(RIGHT_FIRST, LEFT_FIRST, LEFT_AS_TABLE, LEFT_UNDERESTIMATED);

    /** Ways to spell a key, of which each takes another path through the index. */
    private enum Key {
        DENSE("k = n - 3"),
        SPARSE("k = (n - 3) * 100000000003"),
        TEXT("k = case when n is not null then concat('a key of some length ', cast(n as string)) end"),
        PAIR("k = n % 3", "l = cast(n as string)");

        @SuppressWarnings("ImmutableEnumChecker")
        private final String[] formulas;

        Key(String... formulas) {
            this.formulas = formulas;
        }

        JoinOn on(How how) {
            return (this == PAIR ? JoinOn.keys("k", "l") : JoinOn.keys("k")).how(how);
        }
    }

    @ParameterizedTest
    @CsvSource({"1", "50"})
    void runsOfKeysFindTheirRowsAndSoDoScatteredKeysBetweenThem(int run) {
        Pipeline lefts = Pipeline.from(DataFrame.builder()
                        .add("n", LongStream.range(0, 40_000).toArray())
                        .build()
                        .chunkSize(500))
                .mutate("m = case when n between 3000 and 5000 then n else n - n % " + run + " end % 700")
                .mutate("k = case when m % 150 != 0 then concat('key ', cast(m as string)) end");
        String label = "case when m % 7 != 0 then substr('xx', 1, m % 3) end";
        Pipeline rights = Pipeline.from(DataFrame.builder()
                        .add("m", LongStream.range(0, 600).toArray())
                        .build())
                .mutate("k = case when m > 0 then concat('key ', cast(m as string)) end", "label = " + label)
                .drop("m");

        Pipeline joined = lefts.join(rights, JoinOn.keys("k").how(How.LEFT));

        Pipeline expected = lefts.mutate("label = case when m < 600 and k is not null then " + label + " end");
        TableAssertions.assertSameRows(joined, expected);
        TableAssertions.assertSameRows(
                joined.aggregate(List.of("label"), "s = sum(n)"), expected.aggregate(List.of("label"), "s = sum(n)"));
    }

    private record Hints(long leftRows, long rightRows, boolean isOrderSeen) implements PlanHints {
        @Override
        public long estimatedRows(int input) {
            return input == LEFT ? leftRows : rightRows;
        }

        @Override
        public boolean runsUserCode(int input) {
            return false;
        }

        @Override
        public boolean wantsKeyFilter(int input, int key) {
            return true;
        }
    }

    private record Hinted(JoinStep step, PlanHints hints) implements Step {
        @Override
        public Stage plan(Schema input) {
            return step.plan(input);
        }

        @Override
        public Stage plan(Schema input, Run run) {
            return step.plan(input, run, hints);
        }
    }

    @EveryMode
    void everyStrategyGivesTheRowsAndTheNoticeOfTheDefinition(Mode mode) {
        Random random = new Random(mode.toString().hashCode());
        for (Hints hints : ALL_HINTS) {
            for (How how : How.values()) {
                Key key = Key.values()[random.nextInt(Key.values().length)];
                int keys = 1 + random.nextInt(30);
                List<@Nullable Long> lefts = randomKeys(random, random.nextInt(25), keys);
                List<@Nullable Long> rights = randomKeys(random, random.nextInt(25), keys);
                check(mode::from, lefts, random.nextBoolean() ? rights : distinct(rights), key, how, hints);
            }
        }
    }

    @EveryMode
    void theKeysOfHeldLeftRowsComeOutAsTheyWere(Mode mode) {
        Pipeline left =
                mode.csv("a,t,i,f\n1,x,1,-0.0\n2,y,2,1.5\n3,x,1,0.0\n4,z,9,9\n").convert("i", Type.INT8);
        Pipeline right = mode.csv("b,t,i,f\n1,y,2,1.5\n2,w,7,7\n3,x,1,0.0\n4,y,2,1.5\n");

        for (JoinOn on : List.of(JoinOn.keys("t"), JoinOn.keys("i"), JoinOn.keys("f"), JoinOn.keys("f", "t"))) {
            Pipeline joined = join(left, right, on, LEFT_AS_TABLE);
            TableAssertions.assertSameRowsInAnyOrder(
                    joined.mutate("f = cast(f as string)").select("a", "t", "i", "f", "b"),
                    mode.csv("a,t,i,f,b\n1,x,1,-0.0,3\n2,y,2,1.5,1\n2,y,2,1.5,4\n3,x,1,0.0,3\n")
                            .convert("i", Type.INT8)
                            .mutate("f = cast(f as string)"));
        }
    }

    @EveryMode
    void underAConditionTheLeftRowsMayBeTheTable(Mode mode) {
        Pipeline left = mode.csv("k,x\n1,5\n1,15\n2,5\n1,99\n,5\n1,\n");
        Pipeline right = mode.csv("k,lo,hi\n1,10,19\n1,0,9\n1,5,15\n2,6,9\n3,0,9\n1,,9\n1,14,16\n");

        for (How how : How.values()) {
            JoinOn on = JoinOn.keys("k").where("x >= lo and x < hi and x <> lo").how(how);
            DataFrame expected = join(left, right, on, RIGHT_FIRST).memCopy();
            List<String> notices = List.copyOf(mode.notices());
            TableAssertions.assertSameRowsInAnyOrder(join(left, right, on, LEFT_AS_TABLE), expected);
            assertThat(Set.copyOf(mode.notices())).isEqualTo(Set.copyOf(notices));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "DENSE, FULL, 1, 2",
        "TEXT, LEFT, 1, 16",
        "SPARSE, ANTI, 1, 1",
        "PAIR, INNER, 4, 4",
        "DENSE, RIGHT, 256, 4",
        "TEXT, FULL, 256, 16",
        "SPARSE, SEMI, 256, 4"
    })
    void largeTablesWithHotKeysJoinInAnyBudget(Key key, How how, int mebibytes, int threads) {
        Random random = new Random(threads);
        int keys = mebibytes > 100 ? 220_000 : 20_000;
        List<@Nullable Long> lefts = randomKeys(random, 100 * mebibytes + 3000, keys);
        List<@Nullable Long> rights = randomKeys(random, keys / 2 + 10_000, keys);
        rights.addAll(Collections.nCopies(20_000, 7L));
        Collections.shuffle(rights, random);
        lefts.set(5, 7L);
        Settings settings = Settings.defaults().withThreads(threads).withMemory((long) mebibytes << 20);

        for (Hints hints : List.of(LEFT_FIRST, LEFT_AS_TABLE)) {
            check(frame -> Pipeline.from(frame).with(settings), lefts, rights, key, how, hints);
        }
    }

    @EveryMode
    void aBadLeftRowFailsAfterTheRowsBeforeItAndAfterABadRightOne(Mode mode) {
        Pipeline left = mode.csv("k\n1\n2\n3\n400\n5\n6\n1\n2\n3\n").convert("k", Type.INT8);
        Pipeline right = mode.csv("k,r\n6,1\n3,2\n1,3\n3,4\n2,500\n");

        for (Hints hints : ALL_HINTS) {
            Pipeline joined = join(left, right, JoinOn.keys("k").how(How.FULL), hints);
            if (hints.isOrderSeen()) {
                TableAssertions.assertRows(joined.filter("k > 0").head(4), "k,r\n1,3\n2,500\n3,2\n3,4\n");
            }
            assertThatThrownBy(joined::memCopy).hasMessageContaining("400");
            assertThatThrownBy(join(left, right.convert("r", Type.INT8), JoinOn.keys("k"), hints)::memCopy)
                    .hasMessageContaining("500");
        }
    }

    @EveryMode
    void everyStrategyKeepsTheSegmentsAndAllTypes(Mode mode) {
        DataFrame frame = RandomTables.of(new Random(5), 12);
        Pipeline right = mode.from(frame).mutate("k = n % 7 + 2");
        Pipeline left = mode.from(frame).mutate("k = n % 5").sizeChunk(5);

        for (Hints hints : List.of(LEFT_FIRST, LEFT_UNDERESTIMATED)) {
            for (How how : List.of(How.FULL, How.ANTI)) {
                JoinOn on = JoinOn.keys("k").how(how);

                TableAssertions.assertSameRows(
                        join(left, right, on, hints).window("place = row_number()"),
                        join(left, right, on, RIGHT_FIRST).window("place = row_number()"));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"DENSE, 0", "SPARSE, 500", "TEXT, 500"})
    void aKeyFilterKeepsAllItsKeysAndFewOthers(Key key, int mostOthers) {
        List<@Nullable Long> numbers =
                new ArrayList<>(LongStream.range(0, 20_000).boxed().toList());
        numbers.add(null);
        Pipeline all = Pipeline.from(frame(numbers, "a")).mutate(key.formulas);
        List<KeyFilter> filters = new ArrayList<>();
        PlanHints hints = new PlanHints() {
            @Override
            public boolean wantsKeyFilter(int input, int index) {
                return true;
            }

            @Override
            public void filterKeys(int input, int index, KeyFilter filter) {
                filters.add(filter);
            }
        };
        join(all, all.filter("n % 4 = 0"), key.on(How.SEMI), hints).memCopy();
        Column values = all.getCol("k");
        Selection rows = new Selection();
        rows.selectAll(values.size());

        filters.get(0).newTest().accept(values, rows);

        assertThat(IntStream.range(0, rows.size())
                        .filter(index -> rows.get(index) % 4 == 0)
                        .count())
                .isEqualTo(5000);
        assertThat(rows.size()).isBetween(5000, 5000 + mostOthers);
        assertThat(filters.get(0).range())
                .isEqualTo(ValueRange.of(all.filter("n % 4 = 0").getCol("k")));
    }

    private static Pipeline join(Pipeline left, Pipeline right, JoinOn on, PlanHints hints) {
        return left.then(new Hinted((JoinStep) on.toStep(right), hints));
    }

    private static List<@Nullable Long> randomKeys(Random random, int rows, int keys) {
        List<@Nullable Long> list = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            list.add(random.nextInt(8) == 0 ? null : Long.valueOf(random.nextInt(keys)));
        }
        return list;
    }

    private static List<@Nullable Long> distinct(List<@Nullable Long> keys) {
        return new ArrayList<>(new LinkedHashSet<>(keys));
    }

    private static DataFrame frame(List<@Nullable Long> keys, String numbers) {
        return DataFrame.builder()
                .add("n", Type.INT64, keys.toArray())
                .add(numbers, LongStream.range(0, keys.size()).toArray())
                .build();
    }

    /** Joins two tables whose rows are numbered, the right ones in text, and reads the result twice. */
    private static void check(
            Function<DataFrame, Pipeline> start,
            List<@Nullable Long> lefts,
            List<@Nullable Long> rights,
            Key key,
            How how,
            Hints hints) {
        List<String> notices = new ArrayList<>();
        Pipeline left = start.apply(frame(lefts, "a")).mutate(key.formulas);
        Pipeline right = start.apply(frame(rights, "b")).mutate(key.formulas).mutate("b = cast(b as string)");
        Pipeline joined = join(left.with(left.settings().withNotices(notices::add)), right, key.on(how), hints);
        boolean pairs = how != How.SEMI && how != How.ANTI;
        Definition expected = new Definition(lefts, rights, how);

        try (Dstream rows = joined.open()) {
            for (int pass = 0; pass < 2; pass++, rows.reset()) {
                List<String> actual = new ArrayList<>();
                while (rows.next()) {
                    Chunk chunk = rows.chunk();
                    for (int row = 0; row < chunk.size(); row++) {
                        actual.add(chunk.get("a").getObject(row) + " "
                                + (pairs ? chunk.get("b").getObject(row) : null)
                                + (chunk.get("k").isNull(row) ? " without key" : ""));
                    }
                }
                if (pairs && !hints.isOrderSeen()) {
                    Collections.sort(actual);
                    Collections.sort(expected.rows);
                }
                assertThat(Arrays.mismatch(actual.toArray(), expected.rows.toArray()))
                        .as("The first wrong row of %s on %s with %s", how, key, hints)
                        .isEqualTo(-1);
            }
        }
        String notice = String.join("", notices);
        boolean drops = (how == How.INNER || how == How.RIGHT) && expected.unmatched > 0;
        assertThat(notice.contains(drops ? "dropped " + expected.unmatched + " " : "dropped"))
                .isEqualTo(drops);
        boolean repeats = pairs && expected.repeated > 0;
        assertThat(notice.contains(repeats ? "repeated " + expected.repeated + " " : "repeated"))
                .isEqualTo(repeats);
    }

    /** The result of a join as the manual states it. */
    private static final class Definition {
        final List<String> rows = new ArrayList<>();
        int unmatched;
        int repeated;

        Definition(List<@Nullable Long> lefts, List<@Nullable Long> rights, How how) {
            Map<Long, List<Integer>> rowsOfKey = new HashMap<>();
            for (int right = 0; right < rights.size(); right++) {
                if (rights.get(right) != null) {
                    rowsOfKey
                            .computeIfAbsent(rights.get(right), key -> new ArrayList<>())
                            .add(right);
                }
            }
            for (int left = 0; left < lefts.size(); left++) {
                List<Integer> matches = rowsOfKey.getOrDefault(lefts.get(left), List.of());
                unmatched += matches.isEmpty() ? 1 : 0;
                repeated += matches.size() > 1 ? 1 : 0;
                if (matches.isEmpty() ? Set.of(How.LEFT, How.FULL, How.ANTI).contains(how) : how == How.SEMI) {
                    add(left, null, lefts.get(left));
                } else if (how != How.ANTI) {
                    for (int right : matches) {
                        add(left, right, lefts.get(left));
                    }
                }
            }
            Set<@Nullable Long> leftKeys = new HashSet<>(lefts);
            for (int right = 0; (how == How.RIGHT || how == How.FULL) && right < rights.size(); right++) {
                if (rights.get(right) == null || !leftKeys.contains(rights.get(right))) {
                    add(null, right, rights.get(right));
                }
            }
        }

        private void add(@Nullable Integer left, @Nullable Integer right, @Nullable Long key) {
            rows.add(left + " " + right + (key == null ? " without key" : ""));
        }
    }
}

package io.dstream.testing.operator.compare;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.operator.compare.EqualReportTest.findings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.FrameBuilder;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.Differences;
import io.dstream.transforms.compare.DuplicateKeys;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class UnorderedComparisonTest {
    private static final EqualOptions BY_KEY = EqualOptions.defaults().withKey("k");
    private static final EqualOptions ANY_ORDER = EqualOptions.defaults().withAnyOrder(true);
    private static final Settings SMALL = Settings.defaults().withMemory(1 << 20);

    private static String shuffled(String header, List<String> rows, Random random) {
        List<String> lines = new ArrayList<>(rows);
        Collections.shuffle(lines, random);
        lines.add(0, header);
        return String.join("\n", lines) + "\n";
    }

    @EveryMode
    void plantedEditsAreFoundAndNothingElse(Mode mode) {
        Random random = new Random(6);
        List<String> names = List.of("n", "x", "s");
        for (int round = 0; round < 2; round++) {
            List<String> left = new ArrayList<>();
            List<String> right = new ArrayList<>();
            StringBuilder planted = new StringBuilder("g,k,change,column,left,right\n");
            Map<String, Long> cells = new HashMap<>();
            long[] counts = new long[4];
            for (int id = 0; id < 90; id++) {
                String key = "g" + id / 30 + "," + (id % 30 == 29 ? "" : id % 30) + ",";
                String[] values = {"" + random.nextInt(9), random.nextInt(9) + ".5", "t" + random.nextInt(9)};
                String[] edited = values.clone();
                int fate = Math.min(random.nextInt(10), 3);
                if (fate < 2) {
                    planted.append(key + (fate == 0 ? "left_only" : "right_only") + ",,,\n");
                }
                for (int column = 0, sure = random.nextInt(3); fate == 2 && column < 3; column++) {
                    if (column == sure || random.nextBoolean()) {
                        edited[column] = random.nextInt(4) == 0 ? "" : "1" + values[column];
                        cells.merge(names.get(column), 1L, Long::sum);
                        planted.append(
                                key + String.join(",", "changed", names.get(column), values[column], edited[column])
                                        + "\n");
                    }
                }
                counts[fate]++;
                // Twins under the same key, which must pair with each other and not with the edited row.
                List<String> twins = Collections.nCopies(random.nextInt(5) == 0 ? 2 : 0, key + "4,4.25,twin");
                counts[3] += twins.size();
                left.addAll(twins);
                right.addAll(twins);
                left.addAll(fate == 1 ? List.of() : List.of(key + String.join(",", values)));
                right.addAll(fate == 0 ? List.of() : List.of(key + String.join(",", edited)));
            }
            Source one = mode.csv(shuffled("g,k,n,x,s", left, random));
            Source other = mode.csv(shuffled("g,k,n,x,s", right, random));
            EqualOptions byKey = BY_KEY.withKey("g", "k").withTolerance(round / 10.0);

            EqualReport report = EqualReport.of(one, other, byKey);
            EqualReport unkeyed = EqualReport.of(one, other, ANY_ORDER.withTolerance(round / 10.0));

            assertRows(Differences.of(one, other, byKey), planted.toString());
            assertThat(report.changedCells()).isEqualTo(cells);
            assertThat(counts(report)).containsExactly(counts);
            assertThat(counts(unkeyed)).containsExactly(counts[0] + counts[2], counts[1] + counts[2], 0, counts[3]);
        }
    }

    private static long[] counts(EqualReport report) {
        return new long[] {report.leftOnlyRows(), report.rightOnlyRows(), report.changedRows(), report.matchedRows()};
    }

    @EveryMode
    void withinAToleranceAsManyRowsMatchAsInAnyPairing(Mode mode) {
        Random random = new Random(mode.toString().hashCode());
        List<Type> types = List.of(Type.FLOAT64, Type.INT32, Type.decimal(9, 2), Type.decimal(30, 1), Type.FLOAT32);
        for (int round = 0; round < 24; round++) {
            int width = 1 + round % 3;
            int[][] left = randomPoints(width, random);
            int[][] right = randomPoints(width, random);
            Source one = mode.from(points(left, width, types.get(random.nextInt(types.size()))));
            Source other = mode.from(points(right, width, types.get(random.nextInt(types.size()))));
            EqualOptions options = round % 2 == 0 ? ANY_ORDER : BY_KEY;
            for (int axis = 1; axis <= width; axis++) {
                options = options.withTolerance("x" + axis, 1);
            }

            assertThat(EqualReport.of(one, other, options).matchedRows())
                    .as("round " + round)
                    .isEqualTo(mostPairs(left, 0, right, 0, new HashMap<>()));
        }
    }

    /** Each is a key and its coordinates, among which 3 stands for null. */
    private static int[][] randomPoints(int width, Random random) {
        int[][] points = new int[random.nextInt(13)][width + 1];
        for (int[] point : points) {
            Arrays.setAll(point, axis -> axis == 0 ? random.nextInt(5) / 4 : random.nextInt(6) - 2);
        }
        return points;
    }

    private static DataFrame points(int[][] points, int width, Type type) {
        FrameBuilder frame = DataFrame.builder();
        IntStream.rangeClosed(0, width)
                .forEach(axis -> frame.add(
                        axis == 0 ? "k" : "x" + axis,
                        type,
                        Arrays.stream(points)
                                .map(point -> point[axis] == 3 ? null : point[axis])
                                .toArray()));
        return frame.build();
    }

    /** Tries every pairing of the left rows from a given one with the right rows that are not yet taken. */
    private static int mostPairs(int[][] left, int row, int[][] right, int taken, Map<Integer, Integer> known) {
        int state = taken << 4 | row;
        if (row == left.length || known.containsKey(state)) {
            return known.getOrDefault(state, 0);
        }
        int most = mostPairs(left, row + 1, right, taken, known);
        for (int other = 0; other < right.length; other++) {
            int[] a = left[row];
            int[] b = right[other];
            boolean near = a[0] == b[0]
                    && IntStream.range(1, a.length)
                            .allMatch(axis -> (a[axis] == 3) == (b[axis] == 3) && Math.abs(a[axis] - b[axis]) <= 1);
            if (near && (taken & 1 << other) == 0) {
                most = Math.max(most, 1 + mostPairs(left, row + 1, right, taken | 1 << other, known));
            }
        }
        known.put(state, most);
        return most;
    }

    @EveryMode
    void duplicateKeysAreReportedAndAreNoDifference(Mode mode) {
        Source left = mode.csv("k,v\n8,p\n,r\n8,q\n8,p\n,s\n9,t\n");

        assertThat(findings(EqualReport.of(left, mode.csv("k,v\n9,t\n,s\n8,q\n,r\n8,p\n8,p\n"), BY_KEY)))
                .isEqualTo("""
                The tables are equal: 6 rows.
                The left has 2 duplicate keys in 5 rows, first k=8.
                The right has 2 duplicate keys in 5 rows, first k=8.""");
        assertThat(findings(EqualReport.of(left, mode.csv("k,v\n8,q\n9,u\n,s\n7,v\n"), BY_KEY)))
                .isEqualTo("""
                The tables differ.
                The left has 2 duplicate keys in 5 rows, first k=8.
                Rows: 2 matched, 1 changed, 3 only on the left, 1 only on the right.
                  1 cell changed in "v"
                Examples, largest first in each column, left against right:
                  k=9, column "v": "t" against "u"
                  k=8, only on the left: v="p"
                  k=8, only on the left: v="p"
                  k=null, only on the left: v="r"
                  k=7, only on the right: v="v\"""");
    }

    @EveryMode
    void everyTypeCanBeAKey(Mode mode) {
        for (Typed typed : Typed.all()) {
            EqualReport report =
                    EqualReport.of(mode.from(typed.frame("H-LL")), typed.frame("L--H"), BY_KEY.withKey("v"));

            assertThat(counts(report)).as(typed.type().toString()).containsExactly(1, 1, 0, 3);
        }
    }

    @EveryMode
    void keysOfUnlikeTypesMatchByExactValueAndComeInOrder(Mode mode) {
        Source integers = mode.from(Typed.column(Type.INT64, 9007199254740993L, 10, -3, null, 9007199254740992L, 9));
        Source floats = Typed.column(Type.FLOAT64, 0x1p53, null, Double.NaN, 9.5, -3, -20);

        assertRows(
                Pipeline.from(Differences.of(integers, floats, BY_KEY.withKey("v")))
                        .select("v", "change"),
                """
                v,change
                -20.0,right_only
                9,left_only
                9.5,right_only
                10,left_only
                9007199254740993,left_only
                NaN,right_only
                """);
    }

    @EveryMode
    void aKeyWithNoValuesGoesWithAnyType(Mode mode) {
        Source unkeyed = Differences.of(mode.csv("k,v\n,1\n"), mode.csv("k,v\n7,1\n"), BY_KEY);
        assertThat(unkeyed.schema().field("k").type()).isEqualTo(Type.INT64);
        assertRows(unkeyed, "k,change,column,left,right\n7,right_only,,,\n,left_only,,,\n");
        assertThat(EqualReport.of(mode.csv("k,v\n,1\n"), Csv.parse("k,v\n,1\n").type("k", Type.DATE), BY_KEY)
                        .equal())
                .isTrue();
    }

    @EveryMode
    void theTableOfDifferencesSaysWhereEachIsAndKeepsTheContract(Mode mode) {
        Source left = mode.csv("left,v,old\n1,\"\",x\n2,b,y\n");
        Source right = mode.csv("left,v\n1,\n2,b\n3,c\n");

        assertRows(Differences.of(left, right, EqualOptions.defaults().withCarried("old")), """
                row,old,change,column,left,right
                1,x,changed,v,"",
                3,,right_only,,,
                ,,left_only,old,,
                """);
        assertRows(Differences.of(left, right, ANY_ORDER.withIgnored("old")), """
                left_2,v,change,column,left,right
                1,"",left_only,,,
                1,,right_only,,,
                3,c,right_only,,,
                """);
        for (EqualOptions options : List.of(EqualOptions.defaults(), ANY_ORDER, BY_KEY.withKey("left"))) {
            Contract.checkSource(Differences.of(left, right, options));
        }
    }

    @Test
    void withNoColumnInCommonOnlyRowsAreCounted() {
        EqualReport report =
                EqualReport.of(Csv.parse("a\n1\n2\n"), Csv.parse("b\n1\n"), ANY_ORDER.withIgnored("a", "b"));

        assertThat(counts(report)).containsExactly(1, 0, 0, 1);
    }

    private static Pipeline oneKey() {
        return Pipeline.from(DataFrame.builder()
                        .add("n", LongStream.range(0, 100_000).toArray())
                        .build())
                .mutate("k = 1")
                .with(SMALL);
    }

    @Test
    void oneKeyFarLargerThanTheBudgetCompares() {
        Pipeline left = oneKey();
        Pipeline right = left.mutate("n = case when n = 5 then -1 else 99999 - n end");

        assertRows(Differences.of(left, right, BY_KEY), "k,change,column,left,right\n1,changed,n,99994,-1\n");
        assertThat(EqualReport.of(left, right, BY_KEY).leftDuplicates())
                .isEqualTo(new DuplicateKeys(1, 100_000, "k=1"));
        assertThat(EqualReport.of(left, left.mutate("n = n + 1"), BY_KEY.withTolerance("n", 1))
                        .equal())
                .isTrue();
    }

    @Test
    void aClusterLargerThanTheBudgetIsMatchedInPartsOrRefusedButNeverMisjudged() {
        Pipeline left = oneKey().mutate("x = 0.3", "y = 1.5").drop("n");
        Pipeline right = oneKey().mutate("x = 0.1 + 0.2", "y = 1.5");
        EqualOptions options = BY_KEY.withTolerance(1e-9);

        assertThat(counts(EqualReport.of(left, right.drop("n"), options))).containsExactly(0, 0, 0, 100_000);
        assertThat(counts(EqualReport.of(left, right.head(60_000).drop("n"), options)))
                .containsExactly(40_000, 0, 0, 60_000);
        assertThatThrownBy(() -> EqualReport.of(
                        left,
                        right.mutate("y = case when n = 7 then 2.5 else y end").drop("n"),
                        options))
                .isInstanceOf(ResourceException.class)
                .hasMessageContaining("Give a key");
    }
}

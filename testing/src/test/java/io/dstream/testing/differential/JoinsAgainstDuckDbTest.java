package io.dstream.testing.differential;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static io.dstream.testing.differential.AgainstDuckDbTest.query;

import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.asof.AsOf;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.join.JoinOn.How;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Random tables are joined and sorted under conditions and formulas that mean the same here and in SQL. */
class JoinsAgainstDuckDbTest {
    private static final List<String> COLUMNS = List.of("n", "k", "i", "j", "f", "c", "s", "d", "t");

    /** The left table's columns start with l, and the right one's with r. */
    private static final List<String> CONDITIONS = List.of(
            "li between ri and rj",
            "ri between li - 2 and li + 1",
            "li < rj and lj > ri",
            "li > ri and lj > rj",
            "rf <= lf",
            "lk = rk and li >= ri and li < rj",
            "lf between ri and rc",
            "lc > rf and lc < rj",
            "lc = ri and lf <> rf",
            "ls >= rs and li <= rj",
            "rs > ls and lk = rk",
            "lt >= rd and ld < rt",
            "ld = rt",
            "li between ri and rj and lf between rf - 9 and rf + 9 and lk <> rk",
            "lk > 0 and li < ri and rs < 'a long start m' and rj + 1 > 5",
            "li = rj or lk = rk",
            "abs(li - ri) < 2",
            "li + 1 = ri and upper(ls) <> rs",
            "rk = 1",
            "true");

    @TempDir
    Path folder;

    static IntStream conditions() {
        return IntStream.range(0, CONDITIONS.size());
    }

    @ParameterizedTest
    @MethodSource("conditions")
    void joinsUnderAConditionAgree(int seed) throws IOException, SQLException {
        SplittableRandom random = new SplittableRandom(seed);
        String condition = CONDITIONS.get(seed);
        Path lefts = randomTable("l", random);
        Path rights = randomTable("r", random);
        String kinds = Stream.of(How.values())
                .map(how ->
                        "select '%s' as how, %s from l %s join r on %s".formatted(how, columnsOf(how), how, condition))
                .collect(Collectors.joining(" union all by name "));
        Pipeline expected = Pipeline.from(
                query("with l as materialized (from %s), r as materialized (from %s) from (%s) order by ln, rn"
                        .formatted(inSql("l", lefts), inSql("r", rights), kinds)));

        List<Mode> modes = Mode.all();
        for (How how : How.values()) {
            JoinOn on = JoinOn.cross().where(condition).how(how);
            // The first mode never spills, and the second always does.
            for (Mode mode : List.of(modes.get(random.nextInt(2)), modes.get(random.nextInt(2, modes.size())))) {
                assertSameRows(
                        read("l", lefts, mode).join(read("r", rights, mode), on).select(columnsOf(how)),
                        expected.filter("how = '" + how + "'").select(columnsOf(how)));
            }
        }
    }

    private static String columnsOf(How how) {
        return how == How.SEMI || how == How.ANTI ? "ln, ls" : "ln, ls, rn, rs";
    }

    @ParameterizedTest
    @ValueSource(strings = {"%si %% 3", "%1$sk, length(%1$ss)", "coalesce(%sk, 0)"})
    void formulasAsKeysAgree(String keys) throws IOException, SQLException {
        SplittableRandom random = new SplittableRandom(keys.length());
        Path lefts = randomTable("l", random);
        Path rights = randomTable("r", random);
        String ofLeft = keys.formatted("l");
        String ofRight = keys.formatted("r");
        DataFrame joined = query(
                "select ln, rn from %s full join %s on [%s] = [%s] and list_count([%s]) = len([%s]) and li < rj order by all"
                        .formatted(inSql("l", lefts), inSql("r", rights), ofLeft, ofRight, ofLeft, ofLeft));
        DataFrame sorted = query("select ln from %s order by %s desc, ln".formatted(inSql("l", lefts), ofLeft));

        for (Mode mode : Mode.all()) {
            Pipeline left = read("l", lefts, mode);
            JoinOn on = JoinOn.keys(ofLeft).rightOn(ofRight).where("li < rj").how(How.FULL);
            assertSameRows(left.join(read("r", rights, mode), on).select("ln", "rn"), joined);
            assertSameRows(left.sort(ofLeft + ":desc").select("ln"), sorted);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theNearestMatchAgrees(boolean isStrict) throws IOException, SQLException {
        SplittableRandom random = new SplittableRandom(isStrict ? 1 : 2);
        Path lefts = randomTable("l", random);
        Path rights = randomTable("r", random);
        DataFrame expected = query("""
                select ln, rn, rs from %s left join %s on lk = rk and abs(li - ri) between %d and 3
                qualify row_number() over (partition by ln order by abs(li - ri), ri, if(ri > li, rn, -rn)) = 1 order by ln
                """.formatted(inSql("l", lefts), inSql("r", rights), isStrict ? 1 : 0));
        AsOf nearest = AsOf.on("li").rightOn("ri").by("lk").nearest().within("3");

        for (Mode mode : Mode.all()) {
            Pipeline right = read("r", rights, mode).rename("rk", "lk");
            Pipeline joined = read("l", lefts, mode).asofJoin(right, isStrict ? nearest.strict() : nearest);
            assertSameRows(joined.select("ln", "rn", "rs"), expected);
        }
    }

    private Path randomTable(String side, SplittableRandom random) throws IOException {
        StringBuilder csv = new StringBuilder(side + String.join("," + side, COLUMNS) + "\n");
        for (int row = 0, rows = random.nextInt(25, 45); row < rows; row++) {
            int low = random.nextInt(20);
            LocalDate day = LocalDate.of(1969, 12, 28).plusDays(random.nextInt(8));
            Stream<Object> cells = Stream.of(
                    random.nextInt(3),
                    low,
                    low + random.nextInt(-1, random.nextInt(8) == 0 ? 30 : 4),
                    random.nextInt(12) == 0 ? "NaN" : random.nextInt(-10, 40) / 2.0,
                    random.nextInt(40) / 2.0,
                    "a long start " + "kmoz".substring(random.nextInt(4)) + random.nextInt(3),
                    day,
                    day.plusDays(random.nextInt(2)) + (random.nextBoolean() ? "T00:00:00" : "T13:30:00"));
            csv.append(row);
            cells.forEach(cell -> csv.append(',').append(random.nextInt(12) == 0 ? "" : cell));
            csv.append('\n');
        }
        return Files.writeString(folder.resolve(side + ".csv"), csv);
    }

    private static Pipeline read(String side, Path file, Mode mode) {
        return mode.from(Csv.read(file)).convert(side + "c", Type.decimal(6, 2));
    }

    private static String inSql(String side, Path file) {
        return """
                read_csv('%s', header = true, auto_detect = false, columns = {#n: bigint, #k: bigint, #i: bigint, #j: bigint,
                    #f: double, #c: 'decimal(6,2)', #s: varchar, #d: date, #t: timestamp}) as #_table
                """.replace("#", side).formatted(file);
    }
}

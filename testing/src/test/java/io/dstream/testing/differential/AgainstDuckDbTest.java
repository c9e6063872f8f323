package io.dstream.testing.differential;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.FrameBuilder;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random tables go through the steps of the main job here, and through the same job in SQL. */
class AgainstDuckDbTest {
    private static final int TABLES = 30;
    private static final List<String> CONDITIONS = List.of(
            "gear > 0",
            "gear between 2 and 5 or road is null",
            "not (speed < 10 and road = 'urban')",
            "gear in (1, 2, 3, 4) or speed * 2 >= gear");
    private static final List<String> KEYS = List.of("trip", "road", "trip, road");
    private static final List<String> ROADS = List.of("urban", "\"ramp, north\"", "\"two\nlines\"", "żwir", "");

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, TABLES);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theMainJobAgrees(int seed) throws IOException, SQLException {
        SplittableRandom random = new SplittableRandom(seed);
        Path file = Files.writeString(folder.resolve("trips.csv"), randomTrips(random));
        String condition = pick(CONDITIONS, random);
        String keys = pick(KEYS, random);
        int order = random.nextInt(1, 4);
        String sql = jobInSql(file, condition, keys, order);
        DataFrame expectedRows = query(sql + "select trip, speed, ds, gear, dg, road from job order by n");
        DataFrame expectedTotals = query(sql + """
                select %s, count(*) as size, count(dg) as known, sum(dg)::bigint as total, avg(ds) as mean,
                    min(ds) as low, max(road) as high, stddev_samp(ds) as spread,
                    first(dg order by n) as opening, last(dg order by n) as closing
                from job group by segment, %s order by segment
                """.formatted(keys, keys));
        assertThat(expectedTotals.numObs()).isGreaterThan(1);

        for (Mode mode : Mode.all()) {
            Pipeline job = mode.from(Csv.read(file))
                    .dropNA("speed")
                    .filter(condition)
                    .segment(keys)
                    .diffChunk(Map.of("speed", order, "gear", 1))
                    .rename(Map.of("speed_d" + order, "ds", "gear_d1", "dg"));
            Pipeline totals = job.aggregate(
                    "size = count()",
                    "known = count(dg)",
                    "total = sum(dg)",
                    "mean = mean(ds)",
                    "low = min(ds)",
                    "high = max(road)",
                    "spread = sd(ds)",
                    "opening = first(dg)",
                    "closing = last(dg)");

            assertSameRows(job.drop("n"), expectedRows, EqualOptions.defaults().withStrictTypes(true));
            assertSameRows(
                    totals,
                    expectedTotals,
                    EqualOptions.defaults().withTolerance(1e-12).withRelativeTolerance(1e-12));
        }
    }

    private static String randomTrips(SplittableRandom random) {
        StringBuilder csv = new StringBuilder("n,trip,speed,gear,road\n");
        String trip = "1";
        String road = "urban";
        for (int row = 0, rows = random.nextInt(150, 300); row < rows; row++) {
            trip = random.nextInt(15) == 0 ? pick(List.of("1", "2", "-3", ""), random) : trip;
            road = random.nextInt(15) == 0 ? pick(ROADS, random) : road;
            String speed = random.nextInt(10) == 0
                    ? pick(List.of("", "NaN", "7"), random)
                    : Double.toString(random.nextInt(-500, 9000) / 100.0);
            String gear = random.nextInt(10) == 0 ? "" : Integer.toString(random.nextInt(7));
            csv.append(String.join(",", Integer.toString(row), trip, speed, gear, road))
                    .append('\n');
        }
        return csv.toString();
    }

    private static String pick(List<String> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String jobInSql(Path file, String condition, String keys, int order) {
        return """
                with kept as (
                    select * from read_csv('%s', header = true, auto_detect = false,
                        columns = {n: bigint, trip: bigint, speed: double, gear: bigint, road: varchar})
                    where not isnan(speed) and (%s)),
                marked as (select *, ((%s, 0) is distinct from lag((%s, 0)) over (order by n))::int as starts from kept),
                numbered as (select *, sum(starts) over (order by n) as segment from marked),
                job as (
                    select *, %s as ds, gear - lag(gear) over w as dg from numbered
                    window w as (partition by segment order by n) qualify row_number() over w > %d)
                """.formatted(file, condition, keys, keys, difference(order, 0), order);
    }

    /** The definition, spelt out: a difference of differences of the next lower order. */
    private static String difference(int order, int lag) {
        return order == 0
                ? "lag(speed, " + lag + ") over w"
                : "(" + difference(order - 1, lag) + " - " + difference(order - 1, lag + 1) + ")";
    }

    static DataFrame query(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<List<Object>> columns = Stream.<List<Object>>generate(ArrayList::new)
                    .limit(result.getMetaData().getColumnCount())
                    .toList();
            while (result.next()) {
                for (int column = 0; column < columns.size(); column++) {
                    columns.get(column).add(result.getObject(column + 1));
                }
            }
            Map<String, Type> types = Map.of("BIGINT", Type.INT64, "DOUBLE", Type.FLOAT64, "VARCHAR", Type.STRING);
            FrameBuilder frame = DataFrame.builder();
            for (int column = 0; column < columns.size(); column++) {
                Type type = types.get(result.getMetaData().getColumnTypeName(column + 1));
                frame.add(
                        result.getMetaData().getColumnLabel(column + 1),
                        type,
                        columns.get(column).toArray());
            }
            return frame.build();
        }
    }
}

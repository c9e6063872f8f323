package io.dstream.spark;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.PlanException;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.stats.encode.Encoder;
import io.dstream.stats.encode.Encoding;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.asof.AsOf;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.reshape.Pivot;
import io.dstream.transforms.reshape.Resampling;
import io.dstream.transforms.reshape.Sample;
import io.dstream.transforms.segment.Segments;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.window.Fill;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OnSparkTest {
    private static final OnSpark BY_TRIP = OnSpark.by("trip").orderBy("time");
    private static final Source ROADS = Csv.parse("road,limit\nurban,50\nlane,30\n");
    private static final SparkSession SPARK = Sessions.local();

    private static Pipeline sorted;
    private static Dataset<Row> trips;

    @BeforeAll
    static void saveTrips(@TempDir Path folder) {
        Source rows = Trips.shuffled(3000).memCopy();
        sorted = Pipeline.from(rows).sort("trip", "time");
        trips = Sessions.through(SPARK, rows, folder.resolve("trips.dstream"));
    }

    private static void assertAsOnOneMachine(UnaryOperator<Pipeline> steps) {
        Source expected = steps.apply(sorted).unsegment().memCopy();
        assertThat(expected.getColPos(0).size()).isPositive();
        assertSameRows(
                SparkSource.of(BY_TRIP.run(trips, steps))
                        .sort(expected.schema().names().get(0)),
                expected);
    }

    private static void assertRefused(String advice, UnaryOperator<Pipeline> steps) {
        assertThatThrownBy(() -> BY_TRIP.run(trips, steps))
                .isInstanceOf(PlanException.class)
                .hasMessageContaining(advice);
    }

    @Test
    void stepsWithinRowsAndSegmentsGiveTheRowsOfOneMachine() {
        assertAsOnOneMachine(Trips::mainJob);
        assertAsOnOneMachine(rows -> rows.mutate("kmh = speed * 3.6")
                .join(ROADS, JoinOn.keys("road").how(JoinOn.How.LEFT))
                .rename("trip", "journey")
                .segment(Segments.by("journey").gap("time", 5))
                .fillNA(Fill.forward(), "speed")
                .sizeChunk(7)
                .lagChunk("gear", 1)
                .aggregate(List.of("road"), "top = max(kmh)", "gears = list(gear_lag1)", "limit = first(limit)")
                .ungroup("gears")
                .filter("gears > 1"));
        assertAsOnOneMachine(rows -> rows.pivot(
                Pivot.of("road", "speed").ids("trip").aggregate("max").levels("urban", "highway")));
    }

    @Test
    void reshapingGivesTheRowsOfOneMachine() {
        Source signs = Csv.parse("time,sign\n20,stop\n90,yield\n");
        assertAsOnOneMachine(rows -> rows.asofJoin(signs, AsOf.on("time"))
                .mutate("at = from_epoch(time)")
                .segment("trip")
                .resample(Resampling.of("at", "1m").zone("UTC").by("sign"), "top = max(speed)", "low = min(speed)")
                .unpivot("trip", "sign", "at"));
        assertAsOnOneMachine(rows -> rows.segment("trip").by("road"));
    }

    @Test
    void fittedEncodersRunUnlessTheyGoByTheRowNumber() {
        Encoding.Fit fit =
                Encoding.of("road", Encoder.targetMean()).target("gear").fit(sorted.memCopy());

        assertAsOnOneMachine(rows -> rows.then(fit.encoders()));
        assertRefused(
                "depend on the partitions", rows -> rows.then(fit.trainingRows().steps()));
    }

    @Test
    void aLambdaSeesEachSegmentWhole() {
        assertAsOnOneMachine(rows -> rows.segment("trip").filter((chunk, kept) -> {
            if (chunk.size() % 2 == 0) {
                kept.removeMissing(chunk.get("speed"));
            }
        }));
    }

    private record Size(int readings) {}

    @Test
    void aFunctionOfEachSegmentGivesItsRecords() {
        assertAsOnOneMachine(rows -> rows.segment("trip").mapSegments(Size.class, trip -> new Size(trip.size())));
    }

    @Test
    void stepsWithNoSegmentGetOneByTheKeys() {
        Dataset<Row> counts = BY_TRIP.run(trips, rows -> rows.aggregate("count = count()"));

        assertSameRows(
                SparkSource.of(counts.orderBy("trip")),
                SparkSource.of(trips.groupBy("trip").count().orderBy("trip")));
    }

    @Test
    void theSchemaIsKnownBeforeAnyRowIsRead() {
        Dataset<Row> failing = SPARK.range(9).selectExpr("id", "cast(raise_error('read') as double) as x");

        Dataset<Row> result = OnSpark.by("id").run(failing, rows -> rows.diffChunk("x", 1));

        assertThat(result.schema().simpleString()).isEqualTo("struct<id:bigint,x:double,x_d1:double>");
    }

    @Test
    void columnsThatNothingReadsAreNotComputed() {
        Dataset<Row> input =
                SPARK.range(9).selectExpr("id % 3 as k", "id as x", "cast(raise_error('read') as int) as y");

        Dataset<Row> result = OnSpark.by("k").orderBy("x").run(input, rows -> rows.diffChunk("x", 1));

        assertRows(SparkSource.of(result.selectExpr("sum(x_d1) as total")), "total\n18\n");
        assertThat(result.count()).isEqualTo(6);
    }

    @Test
    void stepsOverTheWholeTableAreRefusedWithWhatToUse() {
        assertRefused("Spark's limit", rows -> rows.head(3));
        assertRefused("Spark's tail", rows -> rows.tail(3));
        assertRefused("Spark's orderBy", rows -> rows.sort("speed"));
        assertRefused("Spark's agg", rows -> rows.center("speed"));
        assertRefused("Spark's agg", rows -> rows.centerAndScale("speed"));
        assertRefused("Spark's dropDuplicates", rows -> rows.distinct("road"));
        assertRefused("Spark's row_number", rows -> rows.duplicates("road"));
        assertRefused("Spark's sample", rows -> rows.sample(Sample.fraction(0.5)));
        assertRefused("Spark's groupBy", Pipeline::unsegment);
        assertRefused("Spark's count", Pipeline::count);
        assertRefused("Spark's summary", Pipeline::describe);
        assertRefused("Spark's printSchema", Pipeline::schemaTable);
        assertRefused("Spark's unionByName", rows -> rows.stack(ROADS));
        assertRefused("Spark's join", rows -> rows.glue(Csv.parse("a\n1\n")));
        assertRefused(
                "Spark's join", rows -> rows.join(ROADS, JoinOn.keys("road").how(JoinOn.How.RIGHT)));
        assertRefused(
                "Spark's join", rows -> rows.join(ROADS, JoinOn.keys("road").how(JoinOn.How.FULL)));
        assertRefused(
                "Spark's join", rows -> rows.join(ROADS, JoinOn.keys("road").expect(JoinOn.Expect.ONE_TO_MANY)));
        assertRefused(
                "Spark's row_number", rows -> rows.segment(Segments.by("trip").id("n")));
        assertRefused("Spark's persist", rows -> rows.filter("gear > 0").cache());
    }

    @Test
    void columnsThatDependOnTheDataAreRefused() {
        assertRefused(
                "depend on the data. Use Spark's groupBy and pivot", rows -> rows.pivot(Pivot.of("road", "speed")));
        assertRefused("depend on the data", rows -> rows.dropSparse(0.5, 0.5));
    }

    @Test
    void stepsThatCouldBringKeysTogetherAreRefused() {
        String advice = "Its keys must include trip";
        assertRefused(advice, rows -> rows.segment("road"));
        assertRefused(advice, rows -> rows.mutate("trip = trip // 2").segment("trip"));
        assertRefused(advice, rows -> rows.mutate("trip = 1").segment("trip"));
        assertRefused(advice, rows -> rows.convert("gear,trip", Type.FLOAT32).segment("trip"));
        assertRefused(
                advice,
                rows -> rows.segment("trip").window("trip = row_number()").segment("trip"));
        assertRefused(
                advice,
                rows -> rows.rename(Map.of("trip", "gear", "gear", "trip")).segment("trip"));
        assertRefused(
                advice, rows -> rows.pivot(Pivot.of("road", "speed").ids("gear").levels("urban")));
    }

    @Test
    void stepsThatNeedSegmentsAreRefusedWhereThereAreNone() {
        String advice = "there are no segments at that point";
        assertRefused(advice, rows -> rows.sizeChunk(5).segment("trip"));
        assertRefused(advice, rows -> rows.diffChunk("speed", 1).segment("trip"));
        assertRefused(advice, rows -> rows.aggregate("n = count()").aggregate("most = max(n)"));
        assertRefused(advice, rows -> rows.aggregate("n = count()").window("before = lag(n)"));
        assertRefused(advice, rows -> rows.aggregate("n = count()").filter((chunk, kept) -> {}));
    }

    @Test
    void anUnknownStepThatSeesPartsOfSegmentsIsRefused() {
        assertRefused(
                "SparkSource.of",
                rows -> rows.then(input -> ScanStage.of(input, wanted -> wanted, (scan, request) -> scan)));
    }

    @Test
    void aStepThatCannotTravelIsRefused() {
        Object local = new Object();
        assertRefused(
                "NotSerializableException: java.lang.Object",
                rows -> rows.filter((chunk, kept) -> Objects.requireNonNull(local)));
    }

    @Test
    void floatsAreEqualAndOrderedAsOnOneMachine() {
        Dataset<Row> floats = SPARK.sql("""
                select double(x) as x, n, 1 as one from values
                ('NaN', 1), ('0.0', 2), (null, 3), ('-0.0', 4), ('Infinity', 5), ('NaN', 6), (null, 7), ('0.0', 8), ('-1', 9) as t(x, n)
                """).withColumn("inside", array(col("x")));
        UnaryOperator<Pipeline> listed = rows ->
                rows.aggregate("n = list(n)").mutate("n = cast(n as string)").select("n");
        String groups = "n\n\"[1,6]\"\n\"[2,4,8]\"\n\"[3,7]\"\n[5]\n[9]\n";

        assertRows(SparkSource.of(OnSpark.by("x").run(floats, listed)).sort("n"), groups);
        assertRows(SparkSource.of(OnSpark.by("inside").run(floats, listed)).sort("n"), groups);
        assertRows(SparkSource.of(OnSpark.by("one").orderBy("x").run(floats, listed)), "n\n\"[9,2,4,8,5,1,6,3,7]\"\n");
        assertRows(
                SparkSource.of(OnSpark.by("one").orderBy("x:desc").run(floats, listed)),
                "n\n\"[1,6,5,2,4,8,9,3,7]\"\n");
        assertThatThrownBy(() -> OnSpark.by("one").orderBy("inside").run(floats, listed))
                .hasMessageContaining("Cannot order by \"inside\"");
    }

    @Test
    void textIsComparedByCodePointWhateverItsCollation() {
        Dataset<Row> words = SPARK.sql("""
                select %s as `the.word`, 1 as one from values ('a'), ('A'), ('a'), ('😀'), ('ｚ'), ('B') as t(w)
                """.formatted(Sessions.isAtLeast(4, 0) ? "collate(w, 'UTF8_LCASE')" : "w"));

        Dataset<Row> counts = OnSpark.by("the.word").run(words, rows -> rows.aggregate("n = count()"));
        Dataset<Row> ordered = OnSpark.by("one").orderBy("the.word").run(words, rows -> rows.drop("one"));

        assertRows(SparkSource.of(counts).sort("the.word"), "the.word,n\nA,1\nB,1\na,2\nｚ,1\n😀,1\n");
        assertRows(SparkSource.of(ordered), "the.word\nA\nB\na\na\nｚ\n😀\n");
    }
}

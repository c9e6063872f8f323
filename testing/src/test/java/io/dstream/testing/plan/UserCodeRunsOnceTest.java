package io.dstream.testing.plan;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Chunk;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.RecordSource;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.sinks.chart.Chart;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.partitioned.PartitionedSink;
import io.dstream.sources.csv.BadRows;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.asof.AsOf;
import io.dstream.transforms.compare.Differences;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import io.dstream.transforms.reshape.Pivot;
import io.dstream.transforms.step.CombiningStep;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import io.dstream.transforms.step.Transform;
import io.dstream.transforms.window.Fill;
import io.dstream.transforms.window.Over;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserCodeRunsOnceTest {
    private static final String TABLE = "id,k,v\n1,a,1.5\n2,a,\n3,b,4.5\n4,b,6\n5,c,2\n";
    private static final Pivot WIDE = Pivot.of("k", "v").ids("id");

    private final AtomicLong seen = new AtomicLong();

    private record Row(long id, String k, @Nullable Double v) {}

    private Pipeline counting(Pipeline rows) {
        AtomicLong counter = seen;
        return rows.filter((chunk, kept) -> counter.addAndGet(chunk.size()));
    }

    private static Map<String, UnaryOperator<Pipeline>> readers() {
        Map<String, UnaryOperator<Pipeline>> all = new LinkedHashMap<>();
        all.put("center", rows -> rows.center("v"));
        all.put("two centers", rows -> rows.segment("k").center("v").centerAndScale("id"));
        all.put("pivot", rows -> rows.pivot(WIDE));
        all.put("drop-sparse", rows -> rows.dropSparse(0.1, 1));
        all.put("two surveys", rows -> rows.dropSparse(0.5, 1).drop("k").dropSparse(0.1, 1));
        all.put(
                "surveys around a pivot",
                rows -> rows.dropSparse(0.5, 1).pivot(WIDE).dropSparse(0.7, 1));
        all.put("describe", Pipeline::describe);
        all.put("window", rows -> rows.window(Over.group().by("k"), "d = v - mean(v)", "r = rank(v)"));
        all.put("fill", rows -> rows.fillNA(Fill.linear(), "v"));
        all.put("self-join", rows -> rows.join(rows, "k"));
        all.put("join with totals", rows -> rows.join(rows.aggregate(List.of("k"), "top = max(v)"), "k"));
        all.put("as-of", rows -> rows.asofJoin(rows, AsOf.on("id").strict()));
        all.put("stack", rows -> rows.stack(rows, rows.filter("id > 2")));
        all.put("glue", rows -> rows.select("id").glue(rows.center("v").select("v")));
        all.put(
                "survey beside its input",
                rows -> rows.drop("k").dropSparse(0.1, 1).stack(rows));
        all.put("pivot beside its input", rows -> rows.pivot(WIDE).join(rows, "id"));
        all.put("pivot twice", rows -> twice(rows.pivot(WIDE)));
        all.put("cache twice", rows -> twice(rows.cache()));
        all.put("cache beside its input", rows -> rows.stack(rows.cache()));
        all.put(
                "center of a join",
                rows -> Pipeline.from(Csv.parse("k\na\n")).join(rows, "k").center("id"));
        all.put("weights", rows -> rows.linApply(rows.select("id")));
        all.put(
                "survey of differences",
                rows -> Pipeline.from(Differences.of(
                                rows,
                                rows.mutate("v = v + 1"),
                                EqualOptions.defaults().withKey("id")))
                        .dropSparse(0.9, 1));
        all.put(
                "join with differences",
                rows -> rows.join(
                        Differences.of(
                                rows,
                                rows.mutate("id = id + 1"),
                                EqualOptions.defaults().withKey("id")),
                        "id"));
        all.put("own step with another table", rows -> rows.then(new FollowedBy(rows.filter("id > 2"))));
        all.put("own step with its input", rows -> rows.filter("id > 2").then(new FollowedBy(rows)));
        all.put("own step", rows -> rows.then(new SecondPass()));
        return all;
    }

    private static Pipeline twice(Pipeline rows) {
        return rows.stack(rows);
    }

    @EveryMode
    void aLambdaMeetsEachRowOnceWhateverFollows(Mode mode) {
        readers().forEach((name, reader) -> {
            seen.set(0);
            DataFrame result = reader.apply(counting(mode.csv(TABLE))).memCopy();

            assertThat(seen).as(name).hasValue(5);
            assertSameRows(result, reader.apply(mode.csv(TABLE)));
        });
    }

    @Test
    void aSourceOfRecordsIsWalkedOnce() {
        List<Row> list = Csv.parse(TABLE).records(Row.class).toList();
        readers().forEach((name, reader) -> {
            Stream<Row> usableOnce = list.stream();

            assertSameRows(
                    reader.apply(Pipeline.from(RecordSource.ofStreams(Row.class, () -> usableOnce)))
                            .memCopy(),
                    reader.apply(Pipeline.from(Csv.parse(TABLE))));
        });
    }

    @Test
    void soIsOneThatIsComparedWithItself() {
        Stream<Row> usableOnce = Stream.of(new Row(1, "a", null));
        Source rows = RecordSource.ofStreams(Row.class, () -> usableOnce);

        assertThat(EqualReport.of(rows, rows, EqualOptions.defaults()).matchedRows())
                .isEqualTo(1);
    }

    @Test
    void soIsOneWhoseTypesDependOnItsFirstRecords() {
        record Price(BigDecimal amount) {}
        Stream<Price> usableOnce = Stream.of(new Price(new BigDecimal("1.50")));

        assertRows(
                twice(Pipeline.from(RecordSource.ofStreams(Price.class, () -> usableOnce)))
                        .memCopy(),
                "amount\n1.50\n1.50\n");
    }

    @Test
    void comparisonsAndSinksReadItOnce(@TempDir Path folder) {
        Pipeline rows = counting(Pipeline.from(Csv.parse(TABLE)));

        assertThat(EqualReport.of(rows, rows, EqualOptions.defaults()).matchedRows())
                .isEqualTo(5);
        assertThat(seen.getAndSet(0)).isEqualTo(5);
        assertThat(EqualReport.of(
                                rows.dropSparse(0.5, 1),
                                rows.filter("id > 1"),
                                EqualOptions.defaults().withKey("id"))
                        .matchedRows())
                .isEqualTo(4);
        assertThat(seen.getAndSet(0)).isEqualTo(5);
        Chart.histogram("id").save(rows, folder.resolve("ids.svg"));
        assertThat(seen.getAndSet(0)).isEqualTo(5);
        rows.into(PartitionedSink.to(folder.resolve("parts"), List.of("k"), "csv", CsvSink::to));
        assertThat(seen).hasValue(5);
    }

    @Test
    void manyRowsGoThroughAFileAtThePaceOfEachReader() {
        Pipeline rows = counting(Pipeline.from(DataFrame.builder()
                        .add("id", LongStream.range(0, 100_001).toArray())
                        .build()))
                .mutate("text = cast(id as string)");
        Pipeline centered = rows.center("id").select("id").rename("id", "off");

        assertRows(
                rows.glue(centered)
                        .filter("off = id - 50000 and text = cast(id as string)")
                        .count(),
                "rows\n100001\n");
        assertThat(seen).hasValue(100_001);
    }

    @Test
    void aWrongGuessElsewhereRepeatsNothingAndLosesNothing(@TempDir Path folder) throws IOException {
        Path late = Files.writeString(folder.resolve("late.csv"), "id,w\n" + "9,1\n".repeat(600_000) + "1,0.5\n");
        Path ragged = Files.writeString(folder.resolve("ragged.csv"), TABLE + "6,c,1,too,many\n");
        List<UnaryOperator<Pipeline>> surveys = List.of(rows -> rows.pivot(WIDE), rows -> rows.dropSparse(0.5, 1));
        for (UnaryOperator<Pipeline> survey : surveys) {
            List<String> notices = new ArrayList<>();
            Path bad = folder.resolve("bad.csv");
            Pipeline joined = survey.apply(
                            counting(Pipeline.from(Csv.read(ragged).badRows(BadRows.divertTo(bad)))))
                    .join(Csv.read(late), "id")
                    .select("id", "w")
                    .with(Settings.defaults().withNotices(notices::add));

            assertRows(joined.memCopy(), "id,w\n1,0.5\n");
            assertThat(seen.getAndSet(0)).isEqualTo(5);
            assertThat(notices)
                    .filteredOn(notice -> notice.contains("1 bad row"))
                    .hasSize(1);
            assertThat(bad).content().contains("too,many");
            Files.delete(bad);
        }
    }

    @Test
    void aSurveyOfKeptRowsIsDoneAgainWhenTheirFileChanges(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("t.csv"), "a,b\n1,\n2,\n3,4\n");
        Pipeline dense = counting(Pipeline.from(Csv.read(file))).dropSparse(0.5, 1);
        assertThat(dense.memCopy().schema().names()).containsExactly("a");

        Files.writeString(file, "a,b\n1,2\n");

        assertRows(dense.memCopy(), "a,b\n1,2\n");
    }

    @Test
    void aFailureReachesTheCallerAndAResetTriesAgain() {
        RuntimeException thrown = new IllegalStateException("not yet");
        for (String name : List.of("center", "stack")) {
            AtomicBoolean fails = new AtomicBoolean(true);
            Pipeline rows = Pipeline.from(Csv.parse(TABLE)).filter((chunk, kept) -> {
                if (fails.getAndSet(false)) {
                    throw thrown;
                }
            });
            try (Dstream cursor = readers().get(name).apply(rows).open()) {
                assertThatThrownBy(cursor::next).isSameAs(thrown);
                cursor.reset();

                assertThat(cursor.next()).isTrue();
                assertThat(cursor.get("id").text(0)).isEqualTo("1");
            }
        }
    }

    @Test
    void keptRowsKeepTheContract() {
        Source table = Csv.parse(TABLE).chunkSize(2);
        for (String name : List.of("two centers", "stack", "glue")) {
            Contract.checkSource(readers().get(name).apply(counting(Pipeline.from(table))));
        }
    }

    /** Gives the rows of its input, and then those of another table. */
    private record FollowedBy(Source other) implements CombiningStep {
        @Override
        public Stage combine(Schema input, Function<Source, Schema> columnsOf) {
            BitSet all = Request.allColumns(columnsOf.apply(other));
            return ScanStage.of(input, wanted -> all, (rows, request) -> new Transform(rows, input) {
                private final Dstream more = other.scan(new Request(request.run(), all));

                @Override
                protected @Nullable Chunk produce() {
                    Chunk chunk = nextInput();
                    return chunk != null || !more.next() ? chunk : more.chunk();
                }

                @Override
                protected void forget() {
                    more.reset();
                }

                @Override
                protected void release() {
                    more.close();
                    super.release();
                }
            });
        }
    }

    /** Gives the rows of its second pass. */
    private record SecondPass() implements Step {
        @Override
        public boolean readsInputTwice() {
            return true;
        }

        @Override
        public Stage plan(Schema input) {
            return Stage.of(input, rows -> new Transform(rows, input) {
                private boolean hasLooked;

                @Override
                protected @Nullable Chunk produce() {
                    if (!hasLooked) {
                        while (rows.next()) {
                            hasLooked = true;
                        }
                        rows.reset();
                    }
                    return super.produce();
                }
            });
        }
    }
}

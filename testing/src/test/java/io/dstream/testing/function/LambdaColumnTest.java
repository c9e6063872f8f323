package io.dstream.testing.function;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.DoubleColumn;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.formats.Formats;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.ColumnFunction;
import io.dstream.transforms.ColumnWriter;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Pivot;
import io.dstream.transforms.window.Over;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LambdaColumnTest {
    private static final String TRIPS = "k,v\na,1\na,2\nb,300\nb,4\nb,5\n";

    private static void copy(Chunk chunk, ColumnWriter out) {
        for (int row = 0; row < chunk.size(); row++) {
            out.append(chunk.get("v").getObject(row));
        }
    }

    private static Pipeline oneValue(Type type, ColumnFunction function) {
        return Pipeline.from(Typed.column(Type.INT8, 0)).mutate("v", type, function);
    }

    @EveryMode
    void theLambdaSeesWholeSegmentsOnTheCallersThread(Mode mode) {
        List<Thread> threads = new ArrayList<>();
        Pipeline sized = mode.csv(TRIPS).segment("k").generate("size", Type.UINT8, (chunk, out) -> {
            threads.add(Thread.currentThread());
            IntStream.range(0, chunk.size()).forEach(row -> out.append(chunk.size()));
        });

        assertRows(sized.aggregate("size = max(size)"), "k,size\na,2\nb,3\n");
        assertThat(threads).containsExactly(Thread.currentThread(), Thread.currentThread());
    }

    @EveryMode
    void everyTypeIsWrittenAndReplacedInPlace(Mode mode) {
        for (Typed typed : Typed.all()) {
            DataFrame frame = typed.frame("LM-HL");

            assertSameRows(mode.from(frame).mutate("v", LambdaColumnTest::copy), frame);
        }
        assertRows(mode.csv("v,k\n1,a\n").mutate("V", Type.STRING, (chunk, out) -> out.append("one")), "v,k\none,a\n");
    }

    @Test
    void largeAndSmallSegmentsStayInOrder() {
        DataFrame frame = DataFrame.builder()
                .add("v", LongStream.range(0, 50_000).toArray())
                .build();
        Pipeline copied = Pipeline.from(frame)
                .mutate("k = case when v < 20000 or v > 30000 then v // 10000 else v end")
                .segment("k")
                .generate("w", Type.INT64, LambdaColumnTest::copy);

        assertSameRows(copied.filter("v = w").select("v"), frame);
    }

    @EveryMode
    void aMisfitNamesItsRowOnceThoseBeforeItAreRead(Mode mode) {
        Pipeline narrowed = mode.csv(TRIPS).generate("small", Type.UINT8, LambdaColumnTest::copy);

        assertThatThrownBy(narrowed::memCopy)
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("row 3", "\"small\"", "300", "uint8");
        assertRows(narrowed.head(2), "k,v,small\na,1,1\na,2,2\n");
    }

    @Test
    void noValueIsChangedToFitButAFloat() {
        assertRows(oneValue(Type.INT32, (chunk, out) -> out.append(2.0)), "v\n2\n");
        assertRows(oneValue(Type.FLOAT32, (chunk, out) -> out.append(0.1)), "v\n0.1\n");
        assertRows(oneValue(Type.BOOL, (chunk, out) -> out.append(true)), "v\ntrue\n");
        assertThat(List.of(
                        oneValue(Type.INT32, (chunk, out) -> out.append(2.5)),
                        oneValue(Type.INT64, (chunk, out) -> out.append(0x1p63)),
                        oneValue(Type.UINT8, (chunk, out) -> out.append(256)),
                        oneValue(Type.UINT64, (chunk, out) -> out.append(-1)),
                        oneValue(Type.FLOAT32, (chunk, out) -> out.append(1e39)),
                        oneValue(Type.FLOAT64, (chunk, out) -> out.append((1L << 53) + 1)),
                        oneValue(Type.INT64, (chunk, out) -> out.append(true)),
                        oneValue(Type.INT64, (chunk, out) -> out.append("1")),
                        oneValue(Type.STRING, (chunk, out) -> out.append(1))))
                .allSatisfy(rows -> assertThatThrownBy(rows::memCopy).hasMessageContainingAll("row 1", "declared"));
    }

    @EveryMode
    void tooFewOrTooManyValuesAreAnError(Mode mode) {
        Pipeline segments = mode.csv(TRIPS).segment("k");

        assertThatThrownBy(segments.mutate(
                        "v", (chunk, out) -> IntStream.range(0, 2).forEach(out::append))::memCopy)
                .hasMessageContainingAll("row 3", "2 values", "3 rows");
        assertThatThrownBy(segments.mutate(
                        "v", (chunk, out) -> IntStream.range(0, 3).forEach(out::append))::memCopy)
                .hasMessageContainingAll("row 1", "3 values", "2 rows");
    }

    private static void halve(Chunk chunk, ColumnWriter out) {
        DoubleColumn values = chunk.get("v").asDoubles();
        IntStream.range(0, chunk.size()).forEach(row -> out.append(values.get(row) / 2));
    }

    @EveryMode
    void aNullStaysNullAndNaNStaysNaN(Mode mode) {
        Pipeline rows = mode.csv("v,other\n3.0,1\n,2\nNaN,\n");

        assertRows(rows.mutate("v", LambdaColumnTest::halve).select("other", "v"), "other,v\n1,1.5\n2,\n,NaN\n");
        assertRows(rows.head(2).mutate("v", LambdaColumnTest::halve).aggregate("m = mean(v)"), "m\n1.5\n");
        assertRows(
                mode.csv("k,v\na,4\nb,\nb,6\n").segment("k").generate("w", Type.INT8, LambdaColumnTest::halve),
                "k,v,w\na,4,2\nb,,\nb,6,3\n");
    }

    @Test
    void aLambdaMayFillANull() {
        assertRows(
                Pipeline.from(Typed.column(Type.FLOAT64, (Object) null)).mutate("v", (chunk, out) -> out.append(7)),
                "v\n7.0\n");
    }

    @Test
    void aFileWithOnlyWholeNumbersTakesFractions(@TempDir Path folder) throws IOException {
        Pipeline csv = Pipeline.from(Csv.parse("v\n3\n4\n"));
        Pipeline cached = csv.cache();
        Source jsonl = Formats.read(Files.writeString(folder.resolve("v.jsonl"), "{\"v\":3}\n{\"v\":4}\n"));

        for (Source rows : List.of(
                csv, jsonl, cached, cached, csv.memCopy(), csv.filter("v > 0").sort("v"))) {
            assertRows(Pipeline.from(rows).mutate("v", LambdaColumnTest::halve).memCopy(), "v\n1.5\n2.0\n");
        }
    }

    @Test
    void aDeclaredIntegerStaysOne() {
        Pipeline declared =
                Pipeline.from(Csv.parse("v\n4\n3\n").type("v", Type.INT64)).mutate("v", LambdaColumnTest::halve);

        assertRows(declared.head(1), "v\n2\n");
        assertThatThrownBy(declared::memCopy).hasMessageContainingAll("row 2", "1.5", "mutate(column, type, lambda)");
    }

    @Test
    void generateNeedsANewNameAndMutateAnOldOne() {
        Pipeline rows = Pipeline.from(Csv.parse(TRIPS));

        assertThatThrownBy(rows.generate("v", Type.INT64, LambdaColumnTest::copy)::memCopy)
                .hasMessageContaining("Two columns");
        assertThatThrownBy(rows.mutate("w", LambdaColumnTest::copy)::memCopy).hasMessageContaining("No column \"w\"");
    }

    @Test
    void theTypeIsTheSameWhetherOrNotTheFileHadFractionsBeforeOtherSteps() {
        Map<String, UnaryOperator<Pipeline>> steps = new LinkedHashMap<>();
        steps.put("sum with a declared column", rows -> rows.mutate("w = v + id"));
        steps.put("difference", rows -> rows.diffChunk("v", 1).rename("v_d1", "w"));
        steps.put("lookback", rows -> rows.lagChunk("v", 1).rename("v_lag1", "w"));
        steps.put("unpivot", rows -> rows.unpivot("k").rename("value", "w"));
        steps.put("pivot", rows -> rows.pivot(Pivot.of("k", "v").ids("id")));
        steps.put("stack", rows -> rows.select("id").rename("id", "w").stack(rows.rename("v", "w")));
        for (String call : List.of("sum(v)", "max(v + 1)", "count(v)")) {
            steps.put("aggregate " + call, rows -> rows.aggregate("w = " + call));
            steps.put("total " + call, rows -> rows.window("w = " + call));
            steps.put("moving " + call, rows -> rows.window(Over.rows(2), "w = " + call));
            steps.put("others' " + call, rows -> rows.window(Over.group().excludeCurrent(), "w = " + call));
        }
        steps.put("arg_max", rows -> rows.aggregate("w = arg_max(id, v)"));
        for (String call : List.of("lag(v)", "lead(v)", "rank(v)")) {
            steps.put(call, rows -> rows.window("w = " + call));
        }

        steps.forEach((name, step) ->
                assertThat(typeAfterLambda(step, "3")).as(name).isEqualTo(typeAfterLambda(step, "3.5")));
    }

    private static Type typeAfterLambda(UnaryOperator<Pipeline> step, String value) {
        Source file = Csv.parse("id,k,v\n1,w,2\n2,w," + value + "\n").type("id", Type.INT64);
        return step.apply(Pipeline.from(file))
                .mutate("w", (chunk, out) -> IntStream.range(0, chunk.size()).forEach(out::append))
                .getCol("w")
                .type();
    }

    @EveryMode
    void aColumnWithNoValuesReadsAsNullNumbers(Mode mode) {
        Pipeline rows = mode.csv("k,v\na,\nb,\n");

        assertRows(rows.generate("w", Type.FLOAT64, LambdaColumnTest::halve), "k,v,w\na,,\nb,,\n");
        assertRows(rows.mutate("v", LambdaColumnTest::halve), "k,v\na,\nb,\n");
        assertThat(rows.getCol("v").asLongs().isNull(1)).isTrue();
        assertThatThrownBy(rows.getCol("k")::asDoubles).hasMessageContaining("cannot be read as doubles");
    }

    @Test
    void aBoxedFloatKeepsANullToo() {
        Pipeline rows = Pipeline.from(Typed.column(Type.FLOAT32, (Object) null))
                .mutate(
                        "v",
                        (chunk, out) -> out.append(
                                Float.valueOf((float) chunk.get("v").asDoubles().get(0))));

        assertThat(rows.getCol("v").isNull(0)).isTrue();
    }

    @EveryMode
    void whatReplacesAColumnWithNoValuesServesAsNumbersOrAsText(Mode mode) {
        Pipeline rows = mode.csv("k,v\na,\nb,\n");
        Pipeline halved = rows.mutate("v", LambdaColumnTest::halve);
        Pipeline filled = rows.mutate(
                "v", (chunk, out) -> IntStream.range(0, chunk.size()).forEach(row -> out.append("none")));

        assertRows(halved.aggregate("n = count()", "m = mean(v)", "s = sum(v * 1.5)"), "n,m,s\n2,,\n");
        assertRows(halved.mutate("v", LambdaColumnTest::halve).window("m = mean(v)"), "k,v,m\na,,\nb,,\n");
        assertRows(filled.mutate("v = upper(v)"), "k,v\na,NONE\nb,NONE\n");
        assertThatThrownBy(filled.aggregate("m = mean(v)")::memCopy).hasMessageContaining("none");
    }
}

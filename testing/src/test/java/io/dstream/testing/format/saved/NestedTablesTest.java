package io.dstream.testing.format.saved;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.RecordSource;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.bcols.BcolsSink;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.saved.Load;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.RandomNested;
import io.dstream.transforms.Pipeline;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NestedTablesTest {
    private static final Path GOLDEN = Path.of("src/test/resources/version-1-nested.dstream");

    @TempDir
    Path folder;

    enum Size {
        SMALL,
        LARGE
    }

    record Item(Size size, BigDecimal price, List<Integer> codes) {}

    record Order(long id, Item best, List<Item> items) {}

    record Tree(List<Tree> branches) {}

    /** A table of a row number and one column, with the text of each row worked out apart from any other. */
    private record Sample(Type type, DataFrame frame, List<String> texts) {
        static Sample of(int seed, int rows) {
            Random random = new Random(seed);
            Type type = Stream.generate(() -> RandomNested.type(random, 3))
                    .filter(candidate -> candidate.isNested() || candidate.isDecimal())
                    .findFirst()
                    .orElseThrow();
            Object[] values = Stream.generate(() -> RandomNested.value(type, random))
                    .limit(rows)
                    .toArray();
            return new Sample(
                    type,
                    DataFrame.builder()
                            .add("n", LongStream.range(0, rows).toArray())
                            .add("v", Column.of(type, values))
                            .build(),
                    Arrays.stream(values)
                            .map(value -> Column.of(type, new Object[] {value}).text(0))
                            .toList());
        }

        /** Asserts that each row has in a column the value that the row some places before its number had. */
        void assertIntact(Source result, String column, int lag, int rows) {
            List<Long> numbers = new ArrayList<>();
            try (Dstream cursor = result.open()) {
                assertThat(cursor.schema().field(column).type()).isEqualTo(type);
                while (cursor.next()) {
                    for (int row = 0; row < cursor.chunk().size(); row++) {
                        long number = cursor.get("n").asLongs().get(row);
                        numbers.add(number);
                        assertThat(cursor.get(column).text(row))
                                .as("%s in %s", type, result)
                                .isEqualTo(texts.get((int) number - lag));
                    }
                }
            }
            assertThat(numbers).as("%s in %s", type, result).hasSize(rows);
        }

        void assertIntact(Source result, int rows) {
            assertIntact(result, "v", 0, rows);
        }
    }

    @EveryMode
    void anyValueSurvivesEveryStep(Mode mode) {
        for (int seed = 0; seed < 6; seed++) {
            Sample sample = Sample.of(mode.toString().hashCode() + seed, 30);
            Pipeline table = mode.from(sample.frame());

            sample.assertIntact(table.filter("n % 3 = 1").memCopy(), 10);
            sample.assertIntact(table.head(20).tail(9).sizeChunk(4).unsegment(), 9);
            sample.assertIntact(table.segment("v"), 30);
            sample.assertIntact(table.lagChunk("v", 2), "v_lag2", 2, 28);
            sample.assertIntact(table.dropNA(), 30 - Collections.frequency(sample.texts(), "null"));
            sample.assertIntact(table.stack(table), 60);
            sample.assertIntact(table.select("n").glue(table.select("v")), 30);
            sample.assertIntact(table.mutate("v = case when n % 2 = 0 then v else coalesce(null, v) end"), 30);
            sample.assertIntact(table.filter("v is null or v = v"), 30);
            sample.assertIntact(table.convert(Map.of("v", Type.STRING)).convert(Map.of("v", sample.type())), 30);
            sample.assertIntact(table.sort("v"), 30);
            Pipeline cached = table.cache();
            sample.assertIntact(cached, 30);
            sample.assertIntact(cached, 30);
            sample.assertIntact(table.by("k = n % 4").ungroup("n", "v"), 30);
            sample.assertIntact(table.by("v").ungroup("n"), 30);
            sample.assertIntact(table.aggregate(List.of("k = n % 4"), "n = last(n)", "v = last(v)"), 4);
            sample.assertIntact(table.by().mutate("n = n[-1]", "v = list_map(v, x -> x)[-1]"), 1);
        }
    }

    @Test
    void anyValueSurvivesFilesAndSpills() {
        for (int seed = 0; seed < 40; seed++) {
            int rows = seed < 3 ? 8000 : seed * 3 % 100;
            Sample sample = Sample.of(seed, rows);
            Pipeline table = Pipeline.from(sample.frame()).with(SaveAndLoadTest.SMALL_BLOCKS);
            table.into(Save.to(folder.resolve("a.dstream")));
            table.into(CsvSink.to(folder.resolve("a.csv")));

            sample.assertIntact(Load.from(folder.resolve("a.dstream")), rows);
            sample.assertIntact(Csv.read(folder.resolve("a.csv")).type("v", sample.type()), rows);
            sample.assertIntact(table.mutate("k = hash(n)").sort("k").memCopy().chunkSize(100), rows);
        }
    }

    @Test
    void deepestValueSurvives() {
        Type type = Type.parse("list<record<a: ".repeat(50) + "int8" + ">>".repeat(50));
        String json = "[{\"a\":".repeat(50) + "1" + "}]".repeat(50);
        Pipeline.from(DataFrame.builder().add("v", new String[] {json}).build())
                .convert(Map.of("v", type))
                .into(Save.to(folder.resolve("a.dstream")));

        assertThat(Load.from(folder.resolve("a.dstream")).memCopy().column("v").text(0))
                .isEqualTo(json);
    }

    @Test
    void theNestedFileOfVersionOneStillOpens() {
        assertRows(Load.from(GOLDEN), """
                price,wide,xs,r
                10.50,-123456789012345678901234567890.123,"[1,null,3]","{""id"":1,""all tags"":[""a"",""é""]}"
                ,,,
                -0.01,0.000,[],"{""id"":null,""all tags"":null}"
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[", "[1,]", "[1 2]", "[1]]", "1", "[[1]]", "[1.5]", "[\"x\"]", "{}", "[{\"a\":1}]"})
    void textThatIsNoListOfIntegersLeavesNothingBehind(String text) {
        Pipeline lists = Pipeline.from(DataFrame.builder()
                .add("v", new String[] {text, " [ 7 , \"8\" ] "})
                .build());

        assertRows(lists.convertOrNull(Map.of("v", Type.listOf(Type.INT8))), "v\n\n\"[7,8]\"\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"b":"\\ud83d\\ude00\\u00e9\\/","a":1} | {"a":1,"b":"😀é/"}
            {}                | {"a":null,"b":null}
            {"a":1,"a":2}     | null
            {"c":1}           | null
            {"a":1,}          | null
            {"b":x}           | null
            {"b":"\\ud83d"}   | null
            {"b":"\\u00"}     | null
            """)
    void recordsAreReadFromJson(String text, String expected) {
        Pipeline records = Pipeline.from(
                        DataFrame.builder().add("v", new String[] {text}).build())
                .convertOrNull(Map.of("v", Type.parse("record<a: int8, b: string>")));

        assertThat(records.memCopy().column("v").text(0)).isEqualTo(expected);
    }

    @EveryMode
    void stackWidensElementsAndGathersFields(Mode mode) {
        Pipeline one = mode.from(Csv.parse("k;v\n1;[{\"a\":1}]\n").type("v", Type.parse("list<record<a: int8>>")));
        Pipeline other = mode.from(Csv.parse("k;v\n2;[{\"b\":true,\"a\":0.5}]\n")
                .type("v", Type.parse("list<record<b: bool, a: decimal(2,1)>>")));

        assertRows(one.stack(other).ungroup().mutate("a = v.a", "b = v.b").drop("v"), "k,a,b\n1,1.0,\n2,0.5,true\n");
    }

    @Test
    void bcolsRefusesByName() {
        Pipeline table = Pipeline.from(Load.from(GOLDEN)).select("xs");

        assertThatThrownBy(() -> table.into(BcolsSink.to(folder.resolve("out"))))
                .hasMessageContaining("Bcols cannot hold column \"xs\", which is a list<int64>");
    }

    @Test
    void javaRecordsNestAndComeBack() {
        Item item = new Item(Size.LARGE, new BigDecimal("2.5").setScale(18), Arrays.asList(1, null));
        List<Order> orders =
                List.of(new Order(1, item, List.of(item, new Item(null, null, null))), new Order(2, null, List.of()));
        RecordSource<Order> source = RecordSource.of(Order.class, orders);

        assertThat(source.schema().field("best").type())
                .hasToString("record<size: string, price: decimal(38,18), codes: list<int32>>");
        assertThat(source.memCopy().records(Order.class)).containsExactlyElementsOf(orders);
        assertRows(
                Pipeline.from(RecordSource.of(Item.class, List.of(item)).withType("price", Type.decimal(4, 2)))
                        .select("price"),
                "price\n2.50\n");
        assertThatThrownBy(() -> RecordSource.of(Tree.class, List.of()))
                .hasMessageContaining("cannot contain its own class");
    }
}

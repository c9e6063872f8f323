package io.dstream.testing.format;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.arrow.ArrowSink;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.arrow.Arrow;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.sources.parquet.Parquet;
import io.dstream.sources.partitioned.Partitioned;
import io.dstream.sources.saved.Load;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that hold their types, and whose columns were added, reordered or widened. */
class DifferingFilesTest {
    @TempDir
    Path folder;

    private List<Path> write(String extension, Function<Path, Sink> format, Source... tables) throws IOException {
        Path own = Files.createTempDirectory(folder, extension);
        List<Path> files = new ArrayList<>();
        for (Source table : tables) {
            files.add(own.resolve(files.size() + "." + extension));
            table.into(format.apply(files.get(files.size() - 1)));
        }
        return files;
    }

    private List<Source> inEveryWay(Source... tables) throws IOException {
        List<Path> parquet = write("parquet", ParquetSink::to, tables);
        return List.of(
                Parquet.read(parquet),
                Partitioned.read(parquet.get(0).getParent(), Parquet::read),
                Load.from(write("dstream", Save::to, tables)),
                Arrow.read(write("arrow", ArrowSink::to, tables)));
    }

    private static Source column(String type, String text) {
        return Pipeline.from(
                        DataFrame.builder().add("x", Type.STRING, text, null).build())
                .mutate("x = cast(x as " + type + ")");
    }

    @EveryMode
    void columnsMatchByName(Mode mode) throws IOException {
        for (Source files : inEveryWay(
                Csv.parse("a,b\n1,2\n2,3\n").type("a", Type.INT8),
                Csv.parse("c,B,a\nx,4.5,300\n"),
                Csv.parse("a\n7\n").type("a", Type.INT32))) {
            Pipeline all = Pipeline.from(files).with(mode.settings());

            assertRows(all, "a,b,c\n1,2.0,\n2,3.0,\n300,4.5,x\n7,,\n");
            assertRows(all.filter("a >= 2").filter("b >= 3").select("a"), "a\n2\n300\n");
            assertRows(all.filter("c = 'x'").select("b"), "b\n4.5\n");
            assertRows(all.select("c", "a").head(3), "c,a\n,1\n,2\nx,300\n");
        }
    }

    @Test
    void missingColumnIsNoticedOnceAndOnlyIfItIsRead() throws IOException {
        for (Source files : inEveryWay(Csv.parse("a\n1\n"), Csv.parse("a,b\n2,3\n"), Csv.parse("a\n4\n"))) {
            List<String> notices = new ArrayList<>();
            Pipeline all = Pipeline.from(files).with(files.settings().withNotices(notices::add));

            all.select("a").memCopy();
            assertThat(notices).isEmpty();
            all.memCopy();
            assertThat(notices)
                    .singleElement()
                    .asString()
                    .matches(".*0\\.\\w+ lacks b, so its rows are null there. Likewise in 1 other file.");
            Contract.checkSource(all);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            uint8            | 200           | int8              | -5                            | int16
            uint64           | 7             | int8              | -5                            | int64
            float32          | 0.5           | int64             | 1152921504606846976           | float64
            decimal(5,2)     | -1.25         | decimal(25,4)     | 123456789012345678901.0001    | decimal(25,4)
            decimal(5,2)     | 1.25          | uint64            | 18446744073709551615          | decimal(22,2)
            decimal(20,18)   | 0.1           | float64           | 2.5                           | float64
            date             | 1969-12-31    | timestamp(ns)     | 2020-01-01T00:00:00.000000001 | timestamp(ns)
            duration         | PT1S          | duration(ns)      | PT0.000000001S                | duration(ns)
            list<int8>       | [1,null]      | list<float64>     | [2.5]                         | list<float64>
            record<a: int8>  | {"a":1}       | record<b: string, a: int32> | {"b":"x","a":70000} | record<a: int32, b: string>
            """)
    void typesWidenAndFiltersStillHold(String one, String first, String other, String second, String common)
            throws IOException {
        Pipeline expected = Pipeline.from(column(common, first)).stack(column(common, second));

        for (Source files : inEveryWay(column(one, first), column(other, second))) {
            assertThat(files.schema()).isEqualTo(expected.schema());
            assertSameRows(files, expected);
            if (!Type.parse(common).isNested()) {
                String filter = "x = cast('" + first + "' as " + common + ")";
                assertSameRows(Pipeline.from(files).filter(filter), expected.head(1));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int64         | 9007199254740993     | float64       | 0.5
            uint64        | 9223372036854775808  | int8          | -1
            decimal(20,0) | 12345678901234567891 | float64       | 0.5
            decimal(38,0) | 1000000000000000000000000000000000000 | decimal(5,4) | 0.5
            date          | 9999-12-31           | timestamp(ns) | 2020-01-01T00:00:00
            list<int64>   | [1,9007199254740993] | list<float64> | [0.5]
            """)
    void valueThatWouldChangeIsAnErrorAfterTheRowsBeforeIt(String one, String misfit, String other, String second)
            throws IOException {
        for (Source files : inEveryWay(column(other, second), column(one, misfit))) {
            assertThatThrownBy(files::memCopy).hasMessageContainingAll("/1.", "\"x\"", misfit, "would change");
            assertThat(Pipeline.from(files).head(2).memCopy().numObs()).isEqualTo(2);
        }
    }

    @Test
    void columnOfNullsGoesWithAnyType() throws IOException {
        DataFrame typedNulls = DataFrame.builder()
                .add("a", new long[] {3})
                .add("b", Type.BOOL, (Object) null)
                .build();

        for (Source files : inEveryWay(Csv.parse("a,b\n1,\n"), Csv.parse("a,b\n2,2020-01-01\n"), typedNulls)) {
            assertThat(files.schema().field("b").type()).isEqualTo(Type.DATE);
            assertRows(files, "a,b\n1,\n2,2020-01-01\n3,\n");
        }
    }

    @Test
    void savedFilesKeepTheirSegmentsAndNames() throws IOException {
        List<Path> files = write(
                "dstream",
                Save::to,
                Pipeline.from(Csv.parse("k\n1\n1\n")).segment("k"),
                Pipeline.from(Csv.parse("v,k\n5,1\n6,2\n")).segment("k"));

        assertRows(
                Pipeline.from(Load.from(files).sourceColumn("f"))
                        .aggregate("v = sum(v)", "isFirst = max(ends_with(f, '0.dstream'))"),
                "k,v,isFirst\n1,,true\n1,5,false\n2,6,false\n");
    }

    @Test
    void emptyListsAndNullFieldsStackWithAnyType() throws IOException {
        Path empty = Files.writeString(folder.resolve("a.jsonl"), "{\"l\":[],\"r\":{\"f\":null}}\n");
        Path full = Files.writeString(folder.resolve("b.jsonl"), "{\"l\":[1],\"r\":{\"f\":2}}\n");

        assertSameRows(Pipeline.from(Jsonl.read(empty)).stack(Jsonl.read(full)), Jsonl.read(empty, full));
        assertSameRows(Pipeline.from(Jsonl.read(full)).stack(Jsonl.read(empty)), Jsonl.read(full, empty));
    }
}

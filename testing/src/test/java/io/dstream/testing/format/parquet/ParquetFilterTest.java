package io.dstream.testing.format.parquet;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.exec.Driver;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.parquet.Parquet;
import io.dstream.sources.partitioned.Partitioned;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Filters that the reader applies itself, and the pages that it holds for them, against the same rows in memory. */
class ParquetFilterTest {
    private static final Settings ROOMY = Settings.defaults().withThreads(3).withMemory(256 << 20);

    @TempDir
    Path folder;

    private Path write(DataFrame table, String name) {
        return ParquetTables.write(table, ROOMY, ParquetCodec.NONE, folder.resolve(name));
    }

    private static void assertSameRows(List<Path> files, DataFrame table, String condition) {
        ParquetTables.assertIdentical(
                Pipeline.from(Parquet.read(files)).with(ROOMY).filter(condition),
                Pipeline.from(table).filter(condition).memCopy());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void rowsOfEveryTypeArePickedByAnyTests(int seed) {
        Random random = new Random(seed);
        DataFrame table = ParquetTables.random(random, 1500);
        List<Path> file = List.of(write(table, "a.parquet"));
        List<Field> fields = table.schema().fields();
        for (int round = 0; round < 12; round++) {
            List<String> parts = new ArrayList<>();
            for (int part = random.nextInt(3); part >= 0; part--) {
                String column = '"' + fields.get(random.nextInt(fields.size())).name() + '"';
                parts.add(List.of("%s is not null", "(%s is null or int8 > 0)", "(%s is null) = (int16 > 0)")
                        .get(random.nextInt(3))
                        .formatted(column));
            }
            assertSameRows(file, table, String.join(" and ", parts));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"v1", "v2"})
    void morselsStartAnywhereInAPageOfAnyEncoding(String version) throws SQLException {
        Path file = folder.resolve("a.parquet");
        try (ParquetOracle duckDb = new ParquetOracle()) {
            duckDb.write("""
                    select i, if(i % 7 = 0 or i between 9000 and 19000, null, 'k' || i // 3 % 11) as kind,
                        i // 700 % 5 as slow, if(i % 3 = 0, null, 'é' || i) as text, i / 4 as f, i % 2 = 0 as even,
                        cast(i * 7919 % 5000 as decimal(30, 2)) as wide, if(i % 2 = 0, [i], null) as list
                    from range(45000) t(i)""", file, ", row_group_size 30000, parquet_version " + version);
            DataFrame table = Parquet.read(file).memCopy();
            duckDb.assertHolds(file, table);
            for (String condition : List.of(
                    "kind in ('k1', 'k10') and slow != 2 and f > 100",
                    "i % 2 = 1 and kind is null",
                    "kind = 'none'",
                    "slow = 1 and kind = 'k2' and wide < 100",
                    "i % 50 = 3 and (kind > 'k3' or wide = 57)",
                    "starts_with(text, 'é4') and even and wide < 2000 and true",
                    "slow < i and null")) {
                assertSameRows(List.of(file), table, condition);
            }
        }
    }

    @Test
    void pagesThatTakeOverTheMemoryOfOthersHaveTheirOwnValues() throws SQLException {
        Path file = folder.resolve("a.parquet");
        try (ParquetOracle duckDb = new ParquetOracle()) {
            duckDb.write("""
                    select i, cast(i as int) as narrow, if(i % 9 = 0, null, i / 8) as f, i // 8 as entry, 't' || i as text
                    from range(200000) t(i)""", file, ", row_group_size 10000, parquet_version v2");
            duckDb.assertHolds(
                    file, Pipeline.from(Parquet.read(file)).with(ROOMY).memCopy());
        }
    }

    @Test
    void functionsOfDictionariesGiveWhatThoseOfRowsDo() {
        String[] words = {"7", "007", null, "Ünï", "", "x y", "12"};
        DataFrame table = DataFrame.builder()
                .add(
                        "t",
                        Column.of(
                                Type.STRING,
                                IntStream.range(0, 3000)
                                        .mapToObj(row -> words[row * row % 31 % 7])
                                        .toArray()))
                .build();
        Pipeline stored = Pipeline.from(Parquet.read(write(table, "a.parquet")));
        for (String expression : List.of(
                "upper(substr(t, 2))",
                "length(t)",
                "t in ('7', 'x y')",
                "not contains(lower(t), 'ü')",
                "replace(t, '7', '" + "long".repeat(30) + "')",
                "case when matches(t, '^[0-9]+$') then cast(t as int64) end")) {
            UnaryOperator<Pipeline> steps = rows -> rows.mutate("v = " + expression);
            ParquetTables.assertIdentical(
                    steps.apply(stored), steps.apply(Pipeline.from(table)).memCopy());
            ParquetTables.assertIdentical(
                    steps.apply(stored).aggregate(List.of("v"), "n = count()", "top = max(t)"),
                    steps.apply(Pipeline.from(table))
                            .aggregate(List.of("v"), "n = count()", "top = max(t)")
                            .memCopy());
        }
        assertThatThrownBy(stored.mutate("v = cast(t as int64)")::memCopy).hasMessageContaining("row 3");
    }

    private static DataFrame numbers(int from, int to) {
        return DataFrame.builder()
                .add("v", IntStream.range(from, to).asLongStream().toArray())
                .build();
    }

    @Test
    void manyFilesKeepTheirOrderInEveryPass() {
        List<Path> files = IntStream.range(0, 40)
                .mapToObj(file -> write(numbers(file * 50, file * 50 + 50), file + ".parquet"))
                .toList();
        assertSameRows(files, numbers(0, 2000), "v < 70 or v > 1000");
        assertSameRows(files, numbers(0, 2000), "v between 1510 and 1620");
        try (Dstream cursor =
                Pipeline.from(Parquet.read(files)).with(ROOMY).filter("v > 120").open()) {
            for (int pass = 0; pass < 2; pass++, cursor.reset()) {
                assertThat(cursor.next()).isTrue();
                assertThat(cursor.chunk().size()).isEqualTo(1879);
            }
        }
    }

    @Test
    void aDamagedFileFailsAfterTheRowsBeforeIt() throws IOException {
        List<Path> files = IntStream.range(0, 6)
                .mapToObj(file -> write(numbers(file * 50, file * 50 + 50), file + ".parquet"))
                .toList();
        flipBit(files.get(4), 100);
        Pipeline all = Pipeline.from(Parquet.read(files)).with(ROOMY);

        assertRows(all.head(200).aggregate("last = max(v)"), "last\n199\n");
        assertThatThrownBy(all::memCopy).hasMessageContainingAll("4.parquet", "damaged");
    }

    private static void flipBit(Path file, int position) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[position] ^= 1;
        Files.write(file, bytes);
    }

    @Test
    void aPageOfWhichNoRowPassesIsNotNeeded() throws IOException {
        int rows = 70_000;
        DataFrame table = DataFrame.builder()
                .add("noise", new Random(1).longs(rows).toArray())
                .add("v", IntStream.range(0, rows).asLongStream().toArray())
                .build();
        Path file = write(table, "a.parquet");
        flipBit(file, 1000);

        for (Source source : List.of(
                Parquet.read(file), Parquet.read(file).sourceColumn("file"), Partitioned.read(folder, Parquet::read))) {
            ParquetTables.assertIdentical(
                    Pipeline.from(source)
                            .with(ROOMY)
                            .filter("v = -1 or v > 69000")
                            .select("noise", "v"),
                    Pipeline.from(table).filter("v > 69000").memCopy());
        }
        assertThatThrownBy(() -> assertSameRows(List.of(file), table, "v < 5")).hasMessageContaining("damaged");
    }

    @Test
    void numbersAreTestedBeforeText() throws IOException {
        DataFrame table = DataFrame.builder()
                .add(
                        "t",
                        Column.of(
                                Type.STRING,
                                IntStream.range(0, 70_000)
                                        .mapToObj(row -> "text " + row)
                                        .toArray()))
                .add("v", IntStream.range(0, 70_000).asLongStream().toArray())
                .build();
        Path file = write(table, "a.parquet");
        flipBit(file, 1000);

        assertSameRows(List.of(file), table, "contains(t, '7') and (v = -1 or v > 69000)");
        assertThatThrownBy(() -> assertSameRows(List.of(file), table, "contains(t, '7')"))
                .hasMessageContaining("damaged");
    }

    @Test
    void filesThatDifferRunTheTestsThatTheyCan() throws IOException {
        Files.createDirectories(folder.resolve("k=1"));
        Files.createDirectories(folder.resolve("k=2"));
        write(frame("v,w,t\n1,10,a\n2,20,b\n3,,c\n"), "k=1/a.parquet");
        write(frame("t,w,v\nb,40.5,4\nc,50.5,1\n"), "k=1/b.parquet");
        write(frame("w,k,v\n60.5,,1\n70.5,7,6\n"), "k=2/c.parquet");

        assertFiltersAsInMemory(Partitioned.read(folder, Parquet::read).sourceColumn("file"));
        assertFiltersAsInMemory(Parquet.read(Partitioned.files(folder)).sourceColumn("file"));
    }

    @Test
    void aValueThatWouldChangeFailsEvenIfItsRowIsDropped() throws IOException {
        write(frame("v,w\n1,1\n2,9007199254740993\n3,3\n"), "a.parquet");
        write(frame("v,w\n1,1.5\n"), "b.parquet");

        for (Source files : List.of(Partitioned.read(folder, Parquet::read), Parquet.read(Partitioned.files(folder)))) {
            Pipeline kept = Pipeline.from(files).with(ROOMY).filter("v != 2");
            assertThatThrownBy(kept::memCopy)
                    .hasMessageContaining("\"9007199254740993\" is an int64 that would change");
            ParquetTables.assertIdentical(kept.select("v"), frame("v\n1\n3\n1\n"));
        }
    }

    private static void assertFiltersAsInMemory(Source files) {
        Pipeline all = Pipeline.from(files).with(ROOMY);
        DataFrame table = all.memCopy();
        for (String condition : List.of(
                "v != 1",
                "v < 5 and w > 15",
                "t is null or v = 3",
                "t > 'a' and k = 1",
                "k = 2",
                "ends_with(file, 'b.parquet') and v > 1",
                "k is not null and v > k",
                "w is null and true")) {
            ParquetTables.assertIdentical(
                    all.filter(condition).select("w"),
                    Pipeline.from(table).filter(condition).select("w").memCopy());
        }
    }

    private static DataFrame frame(String csv) {
        return Csv.parse(csv).memCopy();
    }

    @Test
    void pagesThatTheirIndexRulesOutAreNotRead() throws IOException {
        DataFrame table = numbers(0, 70_000);
        Path file = write(table, "a.parquet");
        List<ByteBuffer> least = new ArrayList<>();
        List<ByteBuffer> greatest = new ArrayList<>();
        List<Boolean> areNull = new ArrayList<>();
        long first = 0;
        for (int rows : ParquetEdits.rowsOfPages(file)) {
            least.add(ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(0, first));
            first += rows;
            greatest.add(ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(0, first - 1));
            areNull.add(false);
        }
        ColumnIndex index = new ColumnIndex(areNull, least, greatest, BoundaryOrder.ASCENDING);
        ParquetEdits.setIndex(file, index);
        for (String condition : List.of("v < 9", "v between 30000 and 40000", "v = 69999")) {
            assertSameRows(List.of(file), table, condition);
        }

        // Bounds that lie show that the page is passed over, and a page that only claims to be null is not.
        greatest.set(0, least.get(0));
        ParquetEdits.setIndex(file, index);
        assertRows(Pipeline.from(Parquet.read(file)).filter("v = 5").count(), "rows\n0\n");
        areNull.set(0, true);
        ParquetEdits.setIndex(file, index);
        assertSameRows(List.of(file), table, "v = 5");
    }

    @Test
    void aValueThatADictionaryHasTwiceIsOneGroup() throws IOException, SQLException {
        Path file = folder.resolve("a.parquet");
        try (ParquetOracle duckDb = new ParquetOracle()) {
            duckDb.write(
                    "select if(i % 3 = 1, 'twin2', 'twin1') as k, i from range(999) t(i)",
                    file, ", compression uncompressed");
        }
        String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
        Files.writeString(file, bytes.replace("twin2", "twin1"), StandardCharsets.ISO_8859_1);

        assertRows(
                Pipeline.from(Parquet.read(file)).aggregate(List.of("k"), "n = count()", "last = last(i)"),
                "k,n,last\ntwin1,999,998\n");
    }

    @Test
    void aBadValueInADroppedRowIsNotReadForTheNullAfterIt() throws IOException, SQLException {
        Path file = folder.resolve("a.parquet");
        try (ParquetOracle duckDb = new ParquetOracle()) {
            duckDb.write(
                    "from (values (0, 'first'), (1, 'middle'), (2, null), (3, 'the last')) t(i, v)",
                    file,
                    ", compression uncompressed, dictionary_size_limit 0");
        }
        String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
        Files.writeString(file, bytes.replace("middle", "mi\u00ffdle"), StandardCharsets.ISO_8859_1);
        Pipeline rows = Pipeline.from(Parquet.read(file));

        assertRows(rows.filter("i != 1").aggregate("n = count(v)", "top = max(v)"), "n,top\n2,the last\n");
        assertThatThrownBy(rows::memCopy).hasMessageContaining("not valid UTF-8");
    }

    @Test
    void rowsThatShareALongTextComeInSmallPieces() {
        Object[] values = IntStream.range(0, 3000)
                .mapToObj(row -> row < 500 ? "k" + row : "x".repeat(20_000))
                .toArray();
        DataFrame table =
                DataFrame.builder().add("v", Column.of(Type.STRING, values)).build();
        Parquet source = Parquet.read(write(table, "a.parquet"));
        long rows = 0;
        try (Dstream scan = Driver.scan(source)) {
            while (scan.next()) {
                assertThat(scan.chunk().byteSize(0, scan.chunk().size())).isLessThan(4 << 20);
                rows += scan.chunk().size();
            }
        }
        assertThat(rows).isEqualTo(3000);
    }
}

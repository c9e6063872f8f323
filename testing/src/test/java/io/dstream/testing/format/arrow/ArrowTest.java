package io.dstream.testing.format.arrow;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.DstreamException;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.arrow.ArrowSink;
import io.dstream.sinks.arrow.SourceReader;
import io.dstream.sources.arrow.Arrow;
import io.dstream.sources.arrow.internal.scan.OwnedAllocator;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.InterchangeTables;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArrowTest {
    private static final String TABLE = """
            id,road,speed
            1,"A1, north",12.5
            2,,
            3,żółw,-0.0
            """;

    @TempDir
    Path folder;

    private Path write(String name, Source table) {
        table.into(ArrowSink.to(folder.resolve(name)));
        return folder.resolve(name);
    }

    private static byte[] stream(Source table) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        table.into(ArrowSink.to(out, "out"));
        return out.toByteArray();
    }

    private static Arrow read(byte[] bytes) {
        return Arrow.read(new ByteArrayInputStream(bytes), "piped");
    }

    /** Returns a stream of one column, which Arrow itself writes. */
    private static byte[] stream(ArrowType type, int rows, Consumer<FieldVector> filling) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (RootAllocator memory = new RootAllocator();
                VectorSchemaRoot root =
                        VectorSchemaRoot.create(new Schema(List.of(Field.nullable("a", type))), memory);
                ArrowStreamWriter writer = new ArrowStreamWriter(root, null, out)) {
            filling.accept(root.getVector(0));
            root.setRowCount(rows);
            writer.writeBatch();
        }
        return out.toByteArray();
    }

    @EveryMode
    void filesAndStreamsKeepTheContract(Mode mode) {
        Path file = write("a.arrow", mode.csv(TABLE));
        Path stream = folder.resolve("b.arrows");
        mode.csv(TABLE).into(ArrowSink.to(stream).streamFormat());
        Source both = Pipeline.from(Arrow.read(file, stream).chunkSize(mode.chunkSize()))
                .with(mode.settings());

        assertRows(both, TABLE + TABLE.substring(TABLE.indexOf('\n') + 1));
        Contract.checkSource(both);
    }

    @Test
    void randomTablesComeBack() throws IOException {
        Random random = new Random(5);
        Path file = folder.resolve("t.arrow");
        ArrowSink sink = ArrowSink.to(file);
        Settings tight = Settings.defaults().withMemory(16 << 20).withThreads(3);
        for (int rows : new int[] {0, 1, 500}) {
            for (ArrowSink variant : List.of(sink, sink.lz4(), sink.zstd().streamFormat())) {
                DataFrame table = InterchangeTables.of(random, rows);
                (rows == 500 && variant == sink ? table : Pipeline.from(table).with(tight)).into(variant);

                InterchangeTables.assertSame(Pipeline.from(Arrow.read(file)).with(tight.withMemory(4 << 20)), table);
                InterchangeTables.assertSame(read(Files.readAllBytes(file)), table);
            }
        }
    }

    @Test
    void readersGoBothWaysAndFreeTheirMemory() throws IOException {
        DataFrame table = InterchangeTables.of(new Random(6), 20).chunkSize(7);
        try (RootAllocator memory = new RootAllocator()) {
            InterchangeTables.assertSame(Arrow.from(() -> SourceReader.open(table, memory)), table);
            Contract.checkSource(Arrow.from(() -> SourceReader.open(Csv.parse(TABLE), memory))
                    .chunkSize(2));
            try (ArrowReader reader = SourceReader.open(table, memory)) {
                Arrow once = Arrow.from(reader);
                assertThat(once.schema()).isEqualTo(table.schema());
                InterchangeTables.assertSame(once, table);
                assertThatThrownBy(once::memCopy).hasMessageContaining("only once");
            }
            assertThat(memory.getAllocatedMemory()).isZero();
        }
    }

    @Test
    void dictionaryOfAStreamMayBeReplaced() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        DictionaryEncoding encoding = new DictionaryEncoding(4, false, new ArrowType.Int(32, true));
        try (RootAllocator memory = new RootAllocator();
                VarCharVector words = new VarCharVector("words", memory);
                IntVector indexes = new IntVector("a", new FieldType(true, encoding.getIndexType(), encoding), memory);
                VectorSchemaRoot root = VectorSchemaRoot.of(indexes);
                ArrowStreamWriter writer = new ArrowStreamWriter(
                        root, new DictionaryProvider.MapDictionaryProvider(new Dictionary(words, encoding)), out)) {
            for (String word : List.of("old", "new")) {
                words.reset();
                words.setSafe(0, word.getBytes(StandardCharsets.UTF_8));
                words.setValueCount(1);
                indexes.setSafe(0, 0);
                root.setRowCount(2);
                writer.writeBatch();
            }
        }
        assertRows(read(out.toByteArray()), "a\nold\n\nnew\n\n");
    }

    @Test
    void viewsHalfFloatsAndNullsAreRead() throws IOException {
        assertRows(
                read(stream(ArrowType.Utf8View.INSTANCE, 3, vector -> {
                    ((ViewVarCharVector) vector).setSafe(0, "twelve bytes".getBytes(StandardCharsets.UTF_8));
                    ((ViewVarCharVector) vector).setSafe(2, "thirteen byte".getBytes(StandardCharsets.UTF_8));
                })),
                "a\ntwelve bytes\n\nthirteen byte\n");
        assertRows(
                read(stream(
                        new ArrowType.FloatingPoint(FloatingPointPrecision.HALF),
                        1,
                        vector -> ((Float2Vector) vector).setSafe(0, (short) 0x3E00))),
                "a\n1.5\n");
        assertRows(read(stream(ArrowType.Null.INSTANCE, 2, vector -> {})), "a\n\n\n");
    }

    @Test
    void valueBeyondItsDeclaredTypeWidensTheColumn() throws IOException {
        List<String> notices = new ArrayList<>();
        Arrow source = read(
                stream(new ArrowType.Decimal(3, 2, 128), 1, vector -> ((DecimalVector) vector).setSafe(0, 12_345L)));

        assertRows(Pipeline.from(source).with(Settings.defaults().withNotices(notices::add)), "a\n123.45\n");
        assertThat(notices).singleElement().asString().contains("\"a\" is read as decimal(38,2)");
    }

    @Test
    void whatCannotBeReadIsNamed() throws IOException {
        assertThatThrownBy(read(stream(new ArrowType.Interval(IntervalUnit.YEAR_MONTH), 1, vector -> {}))::memCopy)
                .hasMessageContaining("column \"a\": Arrow's type Interval(YEAR_MONTH) is not supported");
        assertThatThrownBy(read(stream(
                        ArrowType.Utf8.INSTANCE,
                        1,
                        vector -> ((VarCharVector) vector).setSafe(0, new byte[] {'a', -61})))::memCopy)
                .hasMessageContaining("not valid UTF-8");
        assertThatThrownBy(read(TABLE.getBytes(StandardCharsets.UTF_8))::schema)
                .hasMessageContaining("piped does not start like an Arrow file");
        assertThatThrownBy(
                        Arrow.read(write("a.arrow", Csv.parse(TABLE)), write("b.arrow", Csv.parse("id\nx\n")))::schema)
                .hasMessageContainingAll("b.arrow", "id", "string");
    }

    @Test
    void cutOffDataIsAnError() throws IOException {
        byte[] file = Files.readAllBytes(write("a.arrow", Csv.parse(TABLE)));
        byte[] stream = stream(Csv.parse(TABLE));
        Path cut = folder.resolve("cut.arrow");
        for (byte[] whole : List.of(file, stream)) {
            for (int length = 1; length < whole.length; length += 6) {
                Files.write(cut, Arrays.copyOf(whole, length));
                assertThatThrownBy(Arrow.read(cut)::memCopy)
                        .as("cut to " + length)
                        .isInstanceOf(DstreamException.class)
                        .hasMessageContaining("cut.arrow");
            }
        }
    }

    @Test
    void allocatorFreesWhatWasLost() {
        OwnedAllocator memory = new OwnedAllocator();
        IntStream.range(0, 100)
                .forEach(index -> memory.buffer(64).getReferenceManager().retain());
        memory.close();

        assertThat(memory.getAllocatedMemory()).isZero();
    }

    @Test
    void failedRunLeavesTheOldFileAndResetNoticesANewOne() {
        Path file = write("a.arrow", Csv.parse(TABLE));

        assertThatThrownBy(() -> write("a.arrow", Csv.parse("a\n1\nx\n").type("a", Type.INT8)))
                .isInstanceOf(DataException.class);
        assertRows(Arrow.read(file), TABLE);
        assertThat(folder.toFile().list()).containsExactly("a.arrow");
        try (Dstream rows = Arrow.read(file).open()) {
            write("a.arrow", Pipeline.from(Arrow.read(file)).head(1));
            assertThatThrownBy(rows::reset).hasMessageContaining("changed");
        }
    }

    @Test
    void programIsQuietOrToldWhatItLacks() throws IOException, InterruptedException {
        String all = System.getProperty("java.class.path");
        String withoutArrow = Stream.of(all.split(File.pathSeparator, -1))
                .filter(entry -> !entry.matches(".*arrow-[^/\\\\]*jar"))
                .collect(Collectors.joining(File.pathSeparator));
        String opens = "--add-opens=java.base/java.nio=ALL-UNNAMED";

        // This program has no logger, which SLF4J itself remarks on.
        assertThat(run(opens, all).lines().filter(line -> !line.startsWith("SLF4J")))
                .containsExactly("1", "1");
        assertThat(run("-ea", all).lines()).hasSize(2).allMatch(line -> line.contains(opens));
        assertThat(run(opens, withoutArrow).lines()).hasSize(2).allMatch(line -> line.contains("Add arrow-vector"));
    }

    private String run(String flag, String classPath) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder command = new ProcessBuilder(
                java,
                flag,
                "-Dsun.misc.unsafe.memory.access=allow",
                "-cp",
                classPath,
                Program.class.getName(),
                folder.resolve("a.arrow").toString());
        command.environment().remove("JAVA_TOOL_OPTIONS");
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        process.waitFor();
        return output;
    }

    static final class Program {
        public static void main(String[] arguments) {
            Path file = Path.of(arguments[0]);
            print(() -> Csv.parse("a\n1\n").into(ArrowSink.to(file)));
            print(() -> Arrow.read(file).memCopy().numObs());
        }

        private static void print(Supplier<Long> rows) {
            try {
                System.out.println(rows.get());
            } catch (ResourceException failure) {
                System.out.println(failure.getMessage());
            }
        }
    }
}

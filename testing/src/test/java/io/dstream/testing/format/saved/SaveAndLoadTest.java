package io.dstream.testing.format.saved;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Monitor;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.saved.Load;
import io.dstream.testing.Contract;
import io.dstream.testing.fixture.RandomTables;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

public class SaveAndLoadTest {
    private static final Path GOLDEN = Path.of("src/test/resources/version-1.dstream");

    /** The least budget, under which blocks hold some 32 KiB. */
    public static final Settings SMALL_BLOCKS =
            Settings.defaults().withMemory(1 << 20).withThreads(3);

    @TempDir
    Path folder;

    private Path save(String name, Source table) {
        Path file = folder.resolve(name);
        Pipeline.from(table).with(SMALL_BLOCKS).into(Save.to(file));
        return file;
    }

    private static DataFrame numbers(long from, long to) {
        return DataFrame.builder()
                .add("n", LongStream.range(from, to).toArray())
                .build();
    }

    @Test
    void anyTableSurvives() {
        for (int seed = 0; seed < 120; seed++) {
            Random random = new Random(seed);
            int rows = seed < 4 ? seed : random.nextInt(seed % 10 == 0 ? 3000 : 300);
            Pipeline table = Pipeline.from(RandomTables.of(random, rows).chunkSize(1 + random.nextInt(500)));
            table = random.nextBoolean() ? table.segment("int16", "bool").filter("n % 7 != 3") : table;

            Load loaded = Load.from(save("a.dstream", table));

            assertThat(RandomTables.contents(loaded)).as("seed " + seed).isEqualTo(RandomTables.contents(table));
        }
    }

    @Test
    void everyFlippedBitAndEveryCutIsCaught() throws IOException {
        String text = "the same words again, ".repeat(30);
        byte[] sound = Files.readAllBytes(save(
                "a.dstream",
                Pipeline.from(Csv.parse("k,x,s\n1,0.5," + '"' + text + "\"\n2,,b\n"))
                        .segment("k")));
        assertThat(sound.length).as("a compressed part").isLessThan(text.length());

        for (int bit = 0; bit < sound.length * Byte.SIZE; bit++) {
            byte[] flipped = sound.clone();
            flipped[bit / Byte.SIZE] ^= (byte) (1 << (bit % Byte.SIZE));
            assertRefused(flipped, "damaged");
        }
        for (int length = 0; length < sound.length; length++) {
            assertRefused(Arrays.copyOf(sound, length), "damaged");
            assertRefused(Arrays.copyOfRange(sound, length + 1, sound.length), "damaged");
        }
        assertRefused(
                ByteBuffer.allocate(2 * sound.length).put(sound).put(sound).array(), "damaged");
    }

    private void assertRefused(byte[] bytes, String message) throws IOException {
        Path file = Files.write(folder.resolve("bad.dstream"), bytes);
        assertThatThrownBy(() -> Pipeline.from(Load.from(file))
                        .with(SMALL_BLOCKS.withThreads(1))
                        .memCopy())
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("bad.dstream", message);
    }

    @Test
    void newerVersionIsRefusedByName() throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(GOLDEN)).order(ByteOrder.LITTLE_ENDIAN);
        CRC32C checksum = new CRC32C();
        checksum.update(bytes.putInt(8, 2).array(), 0, 12);

        assertRefused(bytes.putInt(12, (int) checksum.getValue()).array(), "format version 2");
    }

    /** The file is never written again: it stands for those that users have. */
    @Test
    void goldenFileOpens() {
        StringBuilder expected = new StringBuilder("k,rising,small,huge,price,ratio,road,note,at,odd\n");
        for (int n = 0; n < 100; n++) {
            expected.append(n / 50).append(',').append(1000 + 3 * n).append(',');
            expected.append(n % 9 == 0 ? "" : n * 37 % 256)
                    .append(",184467440737095515")
                    .append(n / 10)
                    .append(n % 10);
            expected.append(',').append(n == 7 ? "NaN" : n + ".25").append(',').append(n % 2 == 0 ? "1.0e30" : "-0.0");
            expected.append(',')
                    .append(n % 3 == 0 ? "żółw" : "urban")
                    .append(",note number ")
                    .append(n);
            expected.append(",2026-01-01T00:00:00.00000000")
                    .append(1 + n % 9)
                    .append("Z,")
                    .append(n % 2 == 1)
                    .append('\n');
        }
        Csv declared = Csv.parse(expected.toString())
                .type("small", Type.UINT8)
                .type("huge", Type.UINT64)
                .type("ratio", Type.FLOAT32);

        assertThat(RandomTables.contents(Load.from(GOLDEN)))
                .isEqualTo(RandomTables.contents(Pipeline.from(declared).segment("k")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"int8:1", "uint8:1", "int16:2", "uint32:4", "float32:4"})
    void narrowTypesTakeTheirWidthAtMost(String typeAndWidth) throws IOException {
        Type type = Type.parse(typeAndWidth.substring(0, typeAndWidth.indexOf(':')));
        int width = typeAndWidth.charAt(typeAndWidth.length() - 1) - '0';
        Random random = new Random(1);
        Object[] values = new Object[20_000];
        int unused = Long.SIZE - Byte.SIZE * width;
        Arrays.setAll(
                values,
                row -> type.isFloat()
                        ? (Object) (double) Float.intBitsToFloat(random.nextInt())
                        : (Object) (type.holds(-1) ? random.nextLong() >> unused : random.nextLong() >>> unused));
        Path file = folder.resolve("a.dstream");

        Typed.column(type, values).into(Save.to(file));

        assertThat(Files.size(file)).isLessThan((long) values.length * width + 200);
    }

    @Test
    void keepsTheContract() {
        Path plain = save("a.dstream", Typed.everyType("LM-HHL-"));
        Path segmented =
                save("b.dstream", Pipeline.from(Typed.everyType("LL--HML")).segment("int8"));

        Contract.checkSource(Load.from(plain, plain).chunkSize(3));
        Contract.checkSource(Load.from(segmented, segmented).sourceColumn("file"));
        Contract.checkSource(
                Pipeline.from(Load.from(plain, plain).chunkSize(20)).filter("n > 2"));
    }

    @Test
    void rowCountIsKnownAtOnce() {
        try (Dstream rows = Load.from(save("a.dstream", numbers(0, 9000)), save("b.dstream", numbers(0, 5)))
                .open()) {
            assertThat(rows.numObs()).isEqualTo(9005);
        }
    }

    @Test
    void progressRisesToTheTotal() {
        Path file = save("a.dstream", numbers(0, 90_000));
        List<Double> shares = new ArrayList<>();
        Monitor monitor = new Monitor() {
            @Override
            public void progress(String task, long done, long total) {
                shares.add((double) done / (double) total);
            }
        };

        Pipeline.from(Load.from(file, file))
                .with(SMALL_BLOCKS.withMonitor(monitor))
                .count()
                .memCopy();

        assertThat(shares).isSorted().contains(0.5).endsWith(1.0);
    }

    @Test
    void segmentsOfTwoFilesDoNotMerge() {
        Path file = save("a.dstream", Pipeline.from(Csv.parse("k\n1\n1\n")).segment("k"));

        assertRows(Pipeline.from(Load.from(file, file)).aggregate("n = count()"), "k,n\n1,2\n1,2\n");
    }

    @Test
    void filesWhoseTypesHaveNothingInCommonAreRefused() {
        Load both = Load.from(save("a.dstream", numbers(0, 1)), save("b.dstream", Csv.parse("n\nx\n")));

        assertThatThrownBy(both::memCopy).hasMessageContainingAll("b.dstream", "n: string, not n: int64");
    }

    @Test
    void fileThatChangesBetweenPassesIsAnError() {
        try (Dstream rows = Load.from(save("a.dstream", numbers(0, 5))).open()) {
            assertThat(rows.next()).isTrue();
            save("a.dstream", numbers(1, 6));

            assertThatThrownBy(rows::reset).hasMessageContaining("a.dstream changed");
        }
    }

    @Test
    void fileMayBeWrittenOntoItselfAndSurvivesAFailure() {
        Path file = save("a.dstream", numbers(0, 9000));

        save("a.dstream", Pipeline.from(Load.from(file)).filter("n >= 100"));
        assertThatThrownBy(
                        () -> save("a.dstream", Pipeline.from(Load.from(file)).convert("n", Type.UINT8)))
                .hasMessageContaining("row 157");

        assertSameRows(Load.from(file), numbers(100, 9000));
        assertThat(folder.toFile().list()).containsExactly("a.dstream");
    }

    @Test
    void rowsLargerThanABlockSurvive() {
        DataFrame table = Typed.column(Type.STRING, "a", "b".repeat(300_000), "c", "d".repeat(50_000), null);

        assertSameRows(Load.from(save("a.dstream", table)), table);
    }
}

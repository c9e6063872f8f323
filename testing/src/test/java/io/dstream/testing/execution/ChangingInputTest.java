package io.dstream.testing.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.TableAssertions;
import io.dstream.testing.fixture.FileFormat;
import io.dstream.testing.fixture.Numbered;
import io.dstream.testing.fixture.Traces;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Pivot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class ChangingInputTest {
    /** Enough that no source has read its last file to the end by its first chunk. */
    private static final int ROWS = 300_000;

    private static final DataFrame OLD = Numbered.rows(ROWS, 1);
    private static final Settings SMALL =
            Settings.defaults().withMemory(4 << 20).withThreads(2).withNotices(notice -> {});
    private static final Map<FileFormat, Path> ORIGINALS = new EnumMap<>(FileFormat.class);

    /** {@link GrowingFileTest} has what an append does to these. */
    private static final Set<FileFormat> MAY_GROW = Set.of(FileFormat.CSV, FileFormat.JSONL, FileFormat.CSV_PARTITIONS);

    @TempDir
    Path folder;

    enum Change {
        APPENDED,
        TRUNCATED,
        REPLACED_BY_RENAME,
        REWRITTEN_WITH_THE_SAME_SIZE_AND_TIME,
        DELETED;

        void apply(Path file) throws IOException {
            byte[] bytes = Files.readAllBytes(file);
            FileTime time = Files.getLastModifiedTime(file);
            switch (this) {
                case APPENDED -> Files.write(file, bytes, StandardOpenOption.APPEND);
                case TRUNCATED -> Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
                case REPLACED_BY_RENAME -> {
                    Path other = Files.write(file.resolveSibling("other"), otherDigits(bytes));
                    Files.move(Files.setLastModifiedTime(other, time), file, StandardCopyOption.ATOMIC_MOVE);
                }
                case REWRITTEN_WITH_THE_SAME_SIZE_AND_TIME -> {
                    // The clock of some file systems ticks only every few milliseconds.
                    Object before = Files.getAttribute(file, "unix:ctime");
                    otherDigits(bytes);
                    do {
                        Files.setLastModifiedTime(Files.write(file, bytes, StandardOpenOption.WRITE), time);
                    } while (Files.getAttribute(file, "unix:ctime").equals(before));
                }
                case DELETED -> Files.delete(file);
            }
        }

        /** Leaves both ends, where binary formats keep their layout. */
        private static byte[] otherDigits(byte[] bytes) {
            for (int at = bytes.length / 10; at < bytes.length / 10 * 9; at++) {
                bytes[at] = bytes[at] == '7' ? (byte) '8' : bytes[at];
            }
            return bytes;
        }
    }

    @BeforeAll
    static void writeOriginals(@TempDir Path originals) throws IOException {
        for (FileFormat format : FileFormat.values()) {
            ORIGINALS.put(format, Files.createDirectory(originals.resolve(format.name())));
            Pipeline.from(OLD).with(SMALL).into(format.sink(ORIGINALS.get(format)));
        }
    }

    static Stream<Arguments> everyChangeToEveryFormat() {
        return Stream.of(FileFormat.values())
                .flatMap(format -> Stream.of(Change.values())
                        .filter(change -> change != Change.APPENDED || !MAY_GROW.contains(format))
                        .map(change -> Arguments.of(format, change)));
    }

    @ParameterizedTest
    @MethodSource("everyChangeToEveryFormat")
    void aChangeInMidPassFailsBeforeAnyNewRowAndSoDoesAReset(FileFormat format, Change change) throws IOException {
        Traces traces = new Traces(folder);
        try (Dstream rows = copyOf(format).open()) {
            assertThat(rows.next()).isTrue();
            change.apply(lastDataFile(format));

            assertSaysChanged(() -> readOldRows(rows));
            assertThatThrownBy(rows::reset).isInstanceOf(ResourceException.class);
        }
        assertThat(traces.find()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aTableThatIsWrittenAnewInMidPassIsNotMixedWithTheOld(FileFormat format) throws IOException {
        try (Dstream rows = copyOf(format).open()) {
            assertThat(rows.next()).isTrue();
            Numbered.rows(1000, 2).into(format.sink(folder));

            assertSaysChanged(() -> readOldRows(rows));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aResetAfterAWholePassSeesAChangeAndANewRunReadsTheNewTable(FileFormat format) throws IOException {
        Numbered.rows(10, 1).into(format.sink(folder));
        Source source = format.source(folder);
        try (Dstream rows = source.open()) {
            assertThat(rows.next()).isTrue();
            assertThat(rows.next()).isFalse();
            Numbered.rows(10, 2).into(format.sink(folder));

            assertSaysChanged(rows::reset);
        }
        assertThat(source.getCol("v").asLongs().toArray())
                .isEqualTo(Numbered.rows(10, 2).getCol("v").asLongs().toArray());
    }

    @Test
    void typesAreFoundAgainAfterARewriteThatKeepsSizeAndTime() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), "n\nabc\n");
        Csv source = Csv.read(file);
        assertThat(source.schema().field(0).type()).hasToString("string");

        FileTime time = Files.getLastModifiedTime(file);
        Files.writeString(file, "n\n123\n");
        Change.REWRITTEN_WITH_THE_SAME_SIZE_AND_TIME.apply(Files.setLastModifiedTime(file, time));

        assertThat(source.schema().field(0).type()).hasToString("int64");
    }

    @Test
    void columnsThatDependOnTheDataAreFoundAgainWhenAnyFileBeforeThemChanges() throws IOException {
        Path left = Files.writeString(folder.resolve("left.csv"), "id,v\n1,10\n2,20\n");
        Path right = Files.writeString(folder.resolve("right.csv"), "id,name\n1,a\n2,b\n");
        Pipeline wide = Pipeline.from(Csv.read(left))
                .join(Csv.read(right), "id")
                .with(SMALL)
                .pivot(Pivot.of("name", "v"));
        assertThat(wide.schema().names()).containsExactly("id", "a", "b");

        Files.writeString(right, "id,name\n1,a\n");

        TableAssertions.assertRows(wide, "id,a\n1,10\n");
    }

    @Test
    void sparseColumnsAreFoundAgainWhenAFolderGainsAFile() throws IOException {
        Path table = Files.createDirectory(FileFormat.CSV_PARTITIONS.in(folder));
        Files.writeString(table.resolve("1.csv"), "a,b\n1,\n");
        Files.setLastModifiedTime(table, FileTime.fromMillis(0));
        Pipeline dense = Pipeline.from(FileFormat.CSV_PARTITIONS.source(folder))
                .with(SMALL)
                .dropSparse(0.5, 1);
        assertThat(dense.schema().names()).containsExactly("a");

        Files.writeString(table.resolve("2.csv"), "a,b\n2,5\n3,6\n4,7\n");

        assertThat(dense.schema().names()).containsExactly("a", "b");
    }

    @Test
    void aCacheKeepsTheRowsOfItsFirstWholePassAndNoneOfAFailedOne() throws IOException {
        Pipeline cached = copyOf(FileFormat.CSV).cache();
        try (Dstream rows = cached.open()) {
            assertThat(rows.next()).isTrue();
            Files.writeString(FileFormat.CSV.in(folder), "v\n1\n");
            assertSaysChanged(() -> readOldRows(rows));
        }
        TableAssertions.assertRows(cached, "v\n1\n");

        Files.delete(FileFormat.CSV.in(folder));

        TableAssertions.assertRows(cached, "v\n1\n");
    }

    private Pipeline copyOf(FileFormat format) throws IOException {
        FileUtils.copyDirectory(ORIGINALS.get(format).toFile(), folder.toFile());
        return Pipeline.from(format.source(folder)).with(SMALL.withTempDir(folder));
    }

    private Path lastDataFile(FileFormat format) throws IOException {
        try (Stream<Path> files = Files.walk(format.in(folder))) {
            return files.filter(Files::isRegularFile)
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
        }
    }

    private static void readOldRows(Dstream rows) {
        long[] old = OLD.column("v").asLongs().toArray();
        int from = 0;
        do {
            long[] values = rows.get("v").asLongs().toArray();
            assertThat(Arrays.mismatch(values, 0, values.length, old, from, from + values.length))
                    .as("the first row that is not of the old table")
                    .isEqualTo(-1);
            from += values.length;
        } while (rows.next());
    }

    private static void assertSaysChanged(ThrowingCallable reading) {
        assertThatThrownBy(reading)
                .isInstanceOf(ResourceException.class)
                .hasMessageMatching(".*table\\..*(changed while it was in use|no such file).*");
    }
}

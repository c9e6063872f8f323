package io.dstream.testing.format.text;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.fixture.Archives.zip;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Source;
import io.dstream.formats.Formats;
import io.dstream.formats.ReadOptions;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.Contract;
import io.dstream.testing.fixture.Archives;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZipTest {
    private Path archive;

    @BeforeEach
    void name(@TempDir Path folder) {
        archive = folder.resolve("a.zip");
    }

    @Test
    void archiveStandsForItsOneFileWhoseNameGivesTheFormat() throws IOException {
        zip(archive, "d/", "", "d/b.json", "[{\"k\":1}]", "__MACOSX/d/._b.json", "x", ".DS_Store", "x");

        assertRows(Formats.read(archive), "k\n1\n");
        Contract.checkSource(Formats.read(archive));
    }

    @Test
    void archiveIsNeitherWrittenNorReplaced() throws IOException {
        assertThatThrownBy(() -> Formats.write(archive)).hasMessageContaining("only read");
        zip(archive, "b.csv", "k\n1\n", "c.csv", "k\n2\n");

        assertThatThrownBy(() -> Formats.write(archive, "csv")).hasMessageContaining("only read");
    }

    @Test
    void storedFileEndsWhereItsEntryDoes() throws IOException {
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(archive)) {
            zip.setMethod(ZipArchiveOutputStream.STORED);
            zip.putArchiveEntry(new ZipArchiveEntry("b.csv"));
            zip.write("k\n1\n".getBytes(StandardCharsets.UTF_8));
            zip.closeArchiveEntry();
        }

        assertRows(Csv.read(archive), "k\n1\n");
    }

    @Test
    void severalFilesAreChosenByNameOrGlob() throws IOException {
        zip(
                archive,
                "c.csv",
                "k\n2\n",
                "b.csv",
                "k\n1\n",
                "d/e.csv",
                "k\n3\n",
                "d/.f.csv",
                "k\n4\n",
                "notes.txt",
                "Hello");

        assertThatThrownBy(() -> Formats.read(archive)).hasMessageContainingAll("4 files", "notes.txt", "a.zip/b.csv");
        assertRows(Formats.read(archive.resolve("d/e.csv")), "k\n3\n");
        assertRows(Formats.read(archive + "/*.csv"), "k\n1\n2\n");
        assertRows(Formats.read(archive + "/**/*.csv"), "k\n1\n2\n3\n");
        assertRows(
                Formats.read(ReadOptions.defaults().withSourceColumn("f"), archive + "/d/*"),
                "k,f\n3," + archive.resolve("d/e.csv") + "\n");
        assertThatThrownBy(() -> Formats.read(archive.resolve("z.csv")).memCopy())
                .hasMessageContaining("a.zip/z.csv");
    }

    @Test
    void noNameLeadsOutOfTheArchive() throws IOException {
        Path outside = Files.writeString(archive.resolveSibling("b.csv"), "k\n9\n");

        assertRows(Formats.read(zip(archive, "../b.csv", "k\n1\n")), "k\n1\n");
        assertRows(Formats.read(zip(archive, outside.toString(), "k\n1\n")), "k\n1\n");
    }

    @Test
    void sourceFollowsAnArchiveThatIsReplaced() throws IOException {
        Source table = Csv.read(zip(archive, "b.csv", "k\n1\n"));
        assertThat(table.memCopy().numObs()).isEqualTo(1);

        zip(archive, "a.txt", "first", "b.csv", "k\n1\n2\n");

        assertRows(table, "k\n1\n2\n");
    }

    @Test
    void damageIsAnError() throws IOException {
        Archives.damage(zip(archive, "b.csv", "k\n12345\n"), "12345", "12346");
        assertThatThrownBy(() -> Formats.read(archive).memCopy()).hasMessageContainingAll("a.zip/b.csv", "checksum");

        Files.write(archive, Arrays.copyOf(Files.readAllBytes(archive), 60));
        assertThatThrownBy(() -> Formats.read(archive)).hasMessageContaining("cut off");
    }

    @Test
    void onlyTextIsReadInPlace() throws IOException {
        zip(archive, "b.parquet", "PAR1");

        assertThatThrownBy(() -> Formats.read(archive)).hasMessageContaining("Unpack it");
    }
}

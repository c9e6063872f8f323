package io.dstream.sources.csv;

import static io.dstream.sources.csv.Reads.assertFails;
import static io.dstream.sources.csv.Reads.assertReads;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.ResourceException;
import io.dstream.Type;
import io.dstream.sources.Compression;
import io.dstream.sources.Globs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InputsTest {
    private static final int MANY = 400_000;

    @TempDir
    Path folder;

    @Test
    void filesAreMatchedByName() throws IOException {
        Csv csv =
                Csv.read(write("a.csv", "k,v\n1,2\n"), write("empty.csv", ""), write("b.csv", "V;w;k\r\n4.5;x;3\r\n"));

        assertReads(csv, "k:int64|v:float64|w:string\n1|2.0|null\n3|4.5|x\n", "a.csv lacks w", "empty.csv is empty");
    }

    @Test
    void eachFileCountsItsOwnLines() throws IOException {
        assertFails(Csv.read(write("a.csv", "k,v\n1,2\n3,4\n"), write("b.csv", "k,v\n1\n")), "b.csv, line 2");
    }

    @Test
    void aMissingFileOrAFolderIsNamed() {
        assertFails(Csv.read(folder.resolve("gone.csv")), "gone.csv", "no such file");
        assertFails(Csv.read(folder), "is a folder");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.csv.gz", "a.csv.bz2", "a.csv.xz", "a.CSV.ZST"})
    void everyMemberOfACompressedFileIsReadAndACutIsAnError(String name) throws IOException {
        Path file = folder.resolve(name);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String member : List.of("k,v\na,1\nb,", "2\nc,3\n")) {
            try (OutputStream out = Compression.of(file).orElseThrow().compress(bytes)) {
                out.write(member.getBytes(UTF_8));
            }
        }

        assertReads(Csv.read(Files.write(file, bytes.toByteArray())), "k:string|v:int64\na|1\nb|2\nc|3\n");
        assertFails(Csv.read(Files.write(file, Arrays.copyOf(bytes.toByteArray(), bytes.size() - 3))), name);
        assertFails(Csv.read(Files.writeString(file, "k,v\na,1\n")), name);
    }

    @Test
    void aPipeIsReadAgainForALateSurpriseAndForReset() {
        Csv pipe = Reads.bytes((numbers() + "0.5\n").getBytes(UTF_8));

        assertThat(pipe.memCopy().column("n").asDoubles().toArray())
                .hasSize(MANY + 1)
                .endsWith(MANY - 1, 0.5);
        try (Dstream rows = pipe.open()) {
            assertThat(count(rows)).isEqualTo(MANY + 1);
            rows.reset();
            assertThat(count(rows)).isEqualTo(MANY + 1);
        }
    }

    @Test
    void aPipeWithDeclaredTypesIsNotKeptForOnePassAndSaysSoOnASecond() {
        Csv pipe = Reads.bytes(numbers().getBytes(UTF_8)).type("n", Type.INT64);

        assertThat(pipe.memCopy().numObs()).isEqualTo(MANY);
        assertThatThrownBy(pipe::memCopy).hasMessageContaining("pipe that has already been read");
    }

    @Test
    void aChangedFileFailsAResetButIsReadAfreshByANewCursor() throws IOException {
        Path file = write("a.csv", "v\n1\n");
        Csv csv = Csv.read(file);
        try (Dstream rows = csv.open()) {
            assertThat(count(rows)).isEqualTo(1);
            Files.writeString(file, "v\nx\ny\n");

            assertThatThrownBy(rows::reset)
                    .isInstanceOf(ResourceException.class)
                    .hasMessageContaining("changed");
            assertThatThrownBy(rows::next).hasMessageContaining("changed");
        }
        DataFrame afresh = csv.memCopy();
        assertThat(afresh.column("v").asStrings().toArray()).containsExactly("x", "y");
    }

    @Test
    void globsGiveVisibleFilesInOrderOfName() throws IOException {
        Files.createDirectories(folder.resolve("sub/dir.csv"));
        for (String name : List.of("b.csv", "a.csv", ".hidden.csv", "c.txt", "sub/d.csv", "odd[1].txt")) {
            write(name, "");
        }

        assertThat(Globs.expand(folder + "/*.csv")).containsExactly(folder.resolve("a.csv"), folder.resolve("b.csv"));
        assertThat(Globs.expand(folder + "/*/*.csv")).containsExactly(folder.resolve("sub/d.csv"));
        assertThat(Globs.expand(folder + "/odd[1].txt")).containsExactly(folder.resolve("odd[1].txt"));
        assertThatThrownBy(() -> Globs.expand(folder + "/*.tsv")).hasMessageContaining("No file matches");
    }

    private static String numbers() {
        return IntStream.range(0, MANY).mapToObj(n -> n + "\n").collect(Collectors.joining("", "n\n", ""));
    }

    private static long count(Dstream rows) {
        long count = 0;
        while (rows.next()) {
            count += rows.chunk().size();
        }
        return count;
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }
}

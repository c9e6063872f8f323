package io.dstream.testing.format.text;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.sources.Compression;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

class ManyFilesTest {
    private static final String HEADER = "id,speed\n";

    @TempDir
    Path folder;

    private final List<Path> files = new ArrayList<>();
    private final StringBuilder expected = new StringBuilder(HEADER);

    private void add(String extension, String text, String rows) throws IOException {
        Path file = folder.resolve(files.size() + extension);
        try (OutputStream stored = Files.newOutputStream(file);
                OutputStream out = extension.equals(".csv")
                        ? stored
                        : Compression.of(file).orElseThrow().compress(stored)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        files.add(file);
        expected.append(rows);
    }

    private void addPlain(String extension, int count) throws IOException {
        for (int file = 0; file < count; file++) {
            String rows = files.size() + ",1.5\n" + files.size() + ",2.5\n";
            add(extension, HEADER + rows, rows);
        }
    }

    private Pipeline all(Mode mode) {
        return Pipeline.from(Csv.read(files)).with(mode.settings().withNotices(notice -> {}));
    }

    @EveryMode
    void fileThatIsUnlikeItsSiblingsKeepsItsOwnLayout(Mode mode) throws IOException {
        addPlain(".csv", 8);
        add(".csv", HEADER + ",km/h\n90,3.5\n91,4.5\n92,5.5\n", "90,3.5\n91,4.5\n92,5.5\n");
        add(".csv", "speed;id\n6.5;93\n", "93,6.5\n");
        add(".csv", "Speeds of the day\n\n" + HEADER + "94,7.5\n95,8.5\n", "94,7.5\n95,8.5\n");
        add(".csv", HEADER, "");
        add(".csv", "", "");
        add(".csv", HEADER + "96,9.5", "96,9.5\n");
        addPlain(".csv", 1);

        assertRows(all(mode), expected.toString());
    }

    @EveryMode
    void compressedFilesComeInOrderAndTheFirstDamagedOneIsNamed(Mode mode) throws IOException {
        for (String extension : List.of(".csv.gz", ".csv.bz2", ".csv.zst", ".csv", ".csv.lz4", ".csv.gz")) {
            addPlain(extension, 2);
        }
        assertRows(all(mode), expected.toString());

        for (int index = 0; index < 2; index++) {
            add(".csv.gz", HEADER + "1,1.5\n".repeat(20_000), "");
            Path file = files.get(files.size() - 1);
            Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) - 2));
        }
        assertThatThrownBy(all(mode).count()::memCopy).hasMessageContaining("12.csv.gz");
    }
}

package io.dstream.testing.format.text;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.ResourceException;
import io.dstream.sources.Compression;
import io.dstream.sources.csv.Csv;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressedTextTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"gz", "gzip", "bz2", "xz", "zst", "zstd", "lz4"})
    void membersReadAsOneFileAndACutInsideOneIsAnError(String extension) throws IOException {
        Path file = folder.resolve("a.csv." + extension);
        Compression compression = Compression.of(file).orElseThrow();
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        List<Integer> ends = new ArrayList<>();
        for (String text : List.of("k,v\na,1\nb,", "2\nc,3\n")) {
            try (OutputStream member = compression.compress(members)) {
                member.write(text.getBytes(StandardCharsets.UTF_8));
            }
            ends.add(members.size());
        }

        assertRows(Csv.read(Files.write(file, members.toByteArray())), "k,v\na,1\nb,2\nc,3\n");
        for (int length = 1; length < members.size(); length++) {
            if (!ends.contains(length)) {
                Files.write(file, Arrays.copyOf(members.toByteArray(), length));
                assertThatThrownBy(() -> Csv.read(file).memCopy(), "cut at " + length)
                        .isInstanceOf(ResourceException.class)
                        .hasMessageContaining("a.csv." + extension);
            }
        }
    }
}

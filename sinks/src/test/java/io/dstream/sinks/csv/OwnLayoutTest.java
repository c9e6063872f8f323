package io.dstream.sinks.csv;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.FrameBuilder;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever its names and values resemble, a table that we wrote keeps its header and its rows. */
class OwnLayoutTest {
    private static final int ROUNDS = Integer.getInteger("dstream.fuzz.rounds", 1500);
    private static final List<String> WORDS = List.of(
            "a",
            "b",
            "id",
            "name",
            "city",
            "0",
            "1",
            "2",
            "3",
            "2.5",
            "2024",
            "2025",
            "2026-01-02",
            "10:00",
            "007",
            "true",
            "NA",
            "-",
            "Total",
            "kg",
            "m/s",
            "#x",
            "# so",
            "x y",
            "x  y",
            "p q r",
            "1 2",
            "4 5 6",
            "red;blue",
            "1;2",
            "u|v",
            "Site:",
            "so, so",
            "$5");

    @TempDir
    Path folder;

    @Test
    void aTableReadsBackWithItsNamesAndRows() throws IOException {
        for (int round = 0; round < ROUNDS; round++) {
            Random random = new Random(round);
            DataFrame written = randomTable(random);
            Path file = folder.resolve(random.nextInt(4) == 0 ? "table.tsv" : "table.csv");
            written.into(CsvSink.to(file));
            String text = Files.readString(file);

            DataFrame read = assertDoesNotThrow(() -> Csv.read(file).allText().memCopy(), text);

            assertEquals(written.names(), read.names(), text);
            assertEquals(written.numObs(), read.numObs(), text);
        }
    }

    @Test
    void unitsThatWereKeptAsDataStayData() {
        Path file = folder.resolve("kept.csv");
        Csv.parse("t,v\ns,kg\n1,2\n3,4\n").keepAllRows().into(CsvSink.to(file));

        assertEquals(3, Csv.read(file).memCopy().numObs());
    }

    @Test
    void aNameThatEndsInAColonIsNoLabelOfAPreamble() {
        Path file = folder.resolve("colon.csv");
        Csv.parse("Site:,who\nid,name\n2,2\n").skip(0).keepAllRows().into(CsvSink.to(file));

        assertEquals(List.of("Site:", "who"), Csv.read(file).columnNames());
    }

    private static DataFrame randomTable(Random random) {
        List<String> words = new ArrayList<>(WORDS);
        Collections.shuffle(words, random);
        int width = 1 + random.nextInt(3);
        int rows = random.nextInt(6);
        FrameBuilder table = DataFrame.builder();
        for (int column = 0; column < width; column++) {
            boolean isText = random.nextInt(3) > 0;
            Object[] values = new Object[rows];
            for (int row = 0; row < rows; row++) {
                Object value = isText ? words.get(width + random.nextInt(5)) : (Object) (long) random.nextInt(4);
                values[row] = random.nextInt(6) == 0 ? null : value;
            }
            table.add(words.get(column), Column.of(isText ? Type.STRING : Type.INT64, values));
        }
        return table.build();
    }
}

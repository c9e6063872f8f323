package io.dstream.testing.format.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Settings;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fields are found only for the columns that are read: by the next end, by skipping some, or by rank. */
class ColumnSkippingTest {
    private static final int ROWS = 40;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"3, 2, 2", "20, 4, 12", "70, 1, 2", "300, 3, 2", "300, 300, 2", "300, 12, 1"})
    void theChosenColumnsAreRightInWhateverOrderTheFilesHaveThem(int width, int chosen, int files) throws IOException {
        Random random = new Random(width + chosen);
        List<Integer> order = new ArrayList<>(IntStream.range(0, width).boxed().toList());
        List<String[]> rows = new ArrayList<>();
        List<Path> paths = new ArrayList<>();
        for (int file = 0; file < files; file++) {
            StringJoiner text = new StringJoiner(file % 2 == 0 ? "\n" : "\r\n");
            text.add(String.join(",", order.stream().map(column -> "c" + column).toList()));
            for (int row = 0; row < ROWS; row++) {
                String[] values = randomRow(width, random);
                text.add(String.join(
                        ",", order.stream().map(column -> spell(values[column])).toList()));
                rows.add(values);
            }
            paths.add(Files.writeString(folder.resolve(file + ".csv"), text.toString()));
            Collections.shuffle(order, random);
        }
        List<Integer> columns = order.subList(0, chosen);

        DataFrame read = Pipeline.from(Csv.read(paths).delimiter(",").header().blockSize(20_000))
                .with(Settings.defaults().withThreads(4).withNotices(notice -> {}))
                .select(columns.stream().map(column -> "c" + column).toArray(String[]::new))
                .memCopy();

        for (int column : columns) {
            assertThat(IntStream.range(0, rows.size()).mapToObj(read.column("c" + column)::text))
                    .containsExactlyElementsOf(
                            rows.stream().map(row -> row[column]).toList());
        }
    }

    /** A value with a line break makes its row one that the marks do not describe. */
    private static String[] randomRow(int width, Random random) {
        String[] values = new String[width];
        for (int column = 0; column < width; column++) {
            String text = "x" + random.nextInt(1000);
            values[column] = switch (random.nextInt(12)) {
                case 0 -> text + ",\"" + text;
                case 1 -> text.repeat(random.nextInt(50) + 1);
                default -> text;
            };
        }
        values[random.nextInt(width)] += random.nextInt(5) == 0 ? "\nmore" : "";
        return values;
    }

    private static String spell(String value) {
        return value.contains(",") || value.contains("\n") ? '"' + value.replace("\"", "\"\"") + '"' : value;
    }
}

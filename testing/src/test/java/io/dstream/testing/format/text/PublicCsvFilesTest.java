package io.dstream.testing.format.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.testing.fixture.SharedData;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Files that other projects wrote, held against what DuckDB makes of them or of their published answers. */
class PublicCsvFilesTest {
    @Test
    void csvSpectrumReadsAsItsAnswersSay() throws IOException, SQLException {
        for (Path file : csvFiles("csv-spectrum")) {
            Path answers = Path.of(file.toString().replaceFirst("csv$", "json"));
            // The answers write null as the empty string.
            List<List<String>> cells = cells(read(Csv.read(file).allText())).stream()
                    .map(row -> row.stream()
                            .map(cell -> Objects.requireNonNullElse(cell, ""))
                            .toList())
                    .toList();

            assertThat(cells).as(file.toString()).isEqualTo(query("select * from read_json(?)", answers));
        }
    }

    @Test
    void realFilesAsTextAgreeWithDuckDbCellForCell() throws IOException, SQLException {
        for (Path file : csvFiles("real")) {
            List<List<String>> expected =
                    query("select * from read_csv(?, all_varchar = true, allow_quoted_nulls = false)", file);

            assertThat(cells(read(Csv.read(file).allText().keepSpaces())))
                    .as(file.toString())
                    .isEqualTo(expected);
        }
    }

    @Test
    void theNumbersOfRealFilesAreFoundAndAreThoseOfTheirText() throws IOException {
        int columns = 0;
        for (Path file : csvFiles("real")) {
            DataFrame typed = read(Csv.read(file));
            DataFrame text = read(Csv.read(file).allText().nullText("NA"));
            for (Field field : typed.schema().fields()) {
                String[] values = text.column(field.name()).asStrings().toArray();
                boolean numeric = Stream.of(values)
                        .filter(Objects::nonNull)
                        .allMatch(value -> value.matches("-?(0|[1-9]\\d*)(\\.\\d+)?(e\\+?\\d+)?"));
                assertThat(field.type().isNumber()).as(file + " " + field).isEqualTo(numeric);
                if (numeric) {
                    columns++;
                    assertThat(typed.column(field.name()).asDoubles().toArray())
                            .isEqualTo(Stream.of(values)
                                    .mapToDouble(value -> value == null ? Double.NaN : Double.parseDouble(value))
                                    .toArray());
                }
            }
        }
        assertThat(columns).isGreaterThan(30);
        assertThat(Csv.read(SharedData.folder("real").resolve("weather.csv"))
                        .schema()
                        .field("time_hour")
                        .type())
                .isEqualTo(Type.INSTANT);
    }

    private static DataFrame read(Csv csv) {
        return Pipeline.from(csv)
                .with(Settings.defaults().withNotices(notice -> {}))
                .memCopy();
    }

    private static List<Path> csvFiles(String folder) throws IOException {
        try (Stream<Path> files = Files.list(SharedData.folder(folder))) {
            List<Path> found = files.filter(file -> file.toString().endsWith(".csv"))
                    .sorted()
                    .toList();
            assertThat(found).isNotEmpty();
            return found;
        }
    }

    /** Returns the names, and then the rows. */
    private static List<List<String>> cells(DataFrame frame) {
        List<String[]> columns = frame.names().stream()
                .map(name -> frame.column(name).asStrings().toArray())
                .toList();
        List<List<String>> rows = new ArrayList<>(List.of(frame.names()));
        for (int row = 0; row < frame.numObs(); row++) {
            int index = row;
            rows.add(columns.stream().map(column -> column[index]).toList());
        }
        return rows;
    }

    private static List<List<String>> query(String sql, Path file) throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                PreparedStatement statement = duck.prepareStatement(sql)) {
            statement.setString(1, file.toString());
            try (ResultSet result = statement.executeQuery()) {
                String[] cells = new String[result.getMetaData().getColumnCount()];
                for (int column = 0; column < cells.length; column++) {
                    cells[column] = result.getMetaData().getColumnName(column + 1);
                }
                List<List<String>> rows = new ArrayList<>(List.of(List.of(cells)));
                while (result.next()) {
                    for (int column = 0; column < cells.length; column++) {
                        cells[column] = result.getString(column + 1);
                    }
                    rows.add(Arrays.asList(cells.clone()));
                }
                return rows;
            }
        }
    }
}

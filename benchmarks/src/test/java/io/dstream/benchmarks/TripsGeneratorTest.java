package io.dstream.benchmarks;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TripsGeneratorTest {
    private static final int ROWS = 3000;

    @TempDir
    Path folder;

    @Test
    void plainRowsFollowTheWorkload() throws IOException {
        List<String> lines = Files.readAllLines(generate(100_000, Shape.PLAIN));
        List<String> rows = lines.subList(1, lines.size());
        String fraction = "\\.(0|\\d{0,5}[1-9])";
        String row = "\\d{6},[-\\dT:]{19},D[0-4]\\d{3},(\\d{1,3}\\.\\d)?,42" + fraction + ",-8[34]" + fraction
                + ",[0-6],(urban|highway|rural|\"ramp, north\")";

        assertThat(lines.get(0)).isEqualTo("trip,time,driver,speed,lat,lon,gear,road");
        assertThat(rows).hasSize(100_000).allMatch(line -> line.matches(row));
        assertThat(rows.get(0)).startsWith("100000,2026-01-01T00:00:00,D0000,");
        assertThat(rows.get(99_999))
                .contains(LocalDateTime.of(2026, 1, 1, 0, 0).plusSeconds(99_999).toString());
        assertThat(rows).filteredOn(line -> line.contains(",,")).hasSizeBetween(1800, 2200);
        assertThat(rows).filteredOn(line -> line.contains("ramp")).hasSizeBetween(850, 1150);
        assertThat(tripLengths(lines)).hasSizeBetween(450, 550).allMatch(length -> length <= 399);
    }

    @Test
    void dialectsSpellTheSameTable() throws IOException {
        String plain = text(Shape.PLAIN);
        String bars = plain.replace(',', '|').replace("\"ramp| north\"", "ramp, north");

        assertThat(text(Shape.CRLF)).isEqualTo(plain.replace("\n", "\r\n"));
        assertThat(text(Shape.QUOTED)).isEqualTo(bars.replace("|", "\",\"").replaceAll("(?m)^.+$", "\"$0\""));
        assertThat(text(Shape.SEMICOLON))
                .isEqualTo(bars.replace('|', ';').replace('.', ',').replace("\n", "\r\n"));
    }

    @Test
    void segmentShapesSetTheLengthOfATrip() throws IOException {
        assertThat(tripLengths(text(Shape.named("short-segments")).lines().toList()))
                .hasSize(ROWS / 3)
                .containsOnly(3L);
        assertThat(tripLengths(text(Shape.named("giant-segment")).lines().toList()))
                .containsExactly((long) ROWS);
    }

    @Test
    void longTextAddsAQuotedNoteToEachRow() throws IOException {
        String text = text(Shape.LONG_TEXT);
        String note = ",\"(?:[^\"]++|\"\")++\"\n";

        assertThat(text.replaceFirst(",note", "").replaceAll("(?<=urban|highway|rural|north\")" + note, "\n"))
                .isEqualTo(text(Shape.PLAIN));
        assertThat(text).contains("\"\"urgent\"\"", "late, ", "é", "東");
        assertThat(text.length() / ROWS).isBetween(300, 450);
        assertThat(text.lines().count() - ROWS).isBetween(ROWS / 40L, ROWS / 10L);
    }

    @Test
    void longFloatsCarryOnToSeventeenDigits() throws IOException {
        List<String> plain = decimals(Shape.PLAIN);
        List<String> extended = decimals(Shape.LONG_FLOATS);

        assertThat(extended)
                .zipSatisfy(plain, (longer, shorter) -> assertThat(longer).startsWith(shorter));
        assertThat(extended)
                .filteredOn(decimal -> !decimal.startsWith("0.0"))
                .hasSizeGreaterThan(2 * ROWS)
                .allMatch(decimal -> new BigDecimal(decimal).precision() == 17);
    }

    @Test
    void wideSpreadsTheEightColumnsAmongFiveHundred() throws IOException {
        List<String[]> rows =
                text(Shape.WIDE).lines().map(line -> line.split(",(?! )")).toList();
        Stream<String> own = rows.stream()
                .map(row -> IntStream.of(0, 62, 125, 187, 250, 312, 375, 437)
                        .mapToObj(position -> row[position])
                        .collect(joining(",")));

        assertThat(rows).allMatch(row -> row.length == 500);
        assertThat(rows.get(0)).doesNotHaveDuplicates();
        assertThat(own).isEqualTo(text(Shape.PLAIN).lines().toList());
    }

    private List<String> decimals(Shape shape) throws IOException {
        return Stream.of(text(shape).split(","))
                .filter(field -> field.contains("."))
                .toList();
    }

    private static Collection<Long> tripLengths(List<String> lines) {
        return lines.stream()
                .skip(1)
                .collect(groupingBy(line -> line.substring(0, line.indexOf(',')), counting()))
                .values();
    }

    private String text(Shape shape) throws IOException {
        return Files.readString(generate(ROWS, shape));
    }

    private Path generate(long rows, Shape shape) throws IOException {
        TripsGenerator.main(new String[] {folder.toString(), Long.toString(rows), "0", shape.name()});
        return folder.resolve("trips.csv");
    }
}

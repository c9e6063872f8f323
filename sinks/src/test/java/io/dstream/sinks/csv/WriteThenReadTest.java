package io.dstream.sinks.csv;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataFrame;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Field;
import io.dstream.FrameBuilder;
import io.dstream.LongColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WriteThenReadTest {
    private static final List<String> PIECES = List.of(
            "a", " ", "\t", "\"", ",", ";", "|", "\n", "\r", "NA", "7", "é", "🎨", "\uFEFF", "\0", "#", "\\", ":");

    private final Random random = new Random(6);

    @TempDir
    Path folder;

    @Test
    void anyTableReadsBackUnderItsTypes() {
        for (int round = 0; round < 600; round++) {
            DataFrame written = randomFrame(round % 100 == 0 ? 30_000 : random.nextInt(30));
            String separator = List.of(",", ",", ";", "\t", "|", "::", ".", " ").get(random.nextInt(8));
            Path file = folder.resolve(round + (random.nextInt(5) == 0 ? ".csv.zst" : ".csv"));

            written.into(CsvSink.to(file).delimiter(separator));

            Csv csv = Csv.read(file);
            csv = ",;\t|".contains(separator) ? csv : csv.delimiter(separator);
            for (Field field : written.schema().fields()) {
                csv = csv.type(field.name(), field.type());
            }
            assertSame(written, csv.memCopy());
        }
    }

    @Test
    void textComesBackWithItsNullsAndEmptyStringsUnderNoOptions() {
        List<String> words =
                Arrays.asList(null, null, "", "", " ", "a", "b c", "Total", "total:", "#", "x;y", "NA", "kg", "-");
        for (int round = 0; round < 400; round++) {
            FrameBuilder frame = DataFrame.builder();
            int rows = random.nextInt(7);
            for (String name :
                    List.of("a", "b c", "kg").subList(round % 5 / 4, round % 5 / 4 + 1 + random.nextInt(2))) {
                frame.add(
                        name,
                        Column.of(
                                Type.STRING,
                                random.ints(rows, 0, words.size())
                                        .mapToObj(words::get)
                                        .toArray()));
            }
            assertComesBack(frame.build(), round);
        }
    }

    @Test
    void noRowOrHeaderPassesForLayout() {
        List<String> names =
                List.of("30", "2.5", "2026-01-31", "true", "#id", "9:30:00", "1e3", "4 Sep 2021", "NaN", "item", "-7");
        for (int round = 0; round < 100; round++) {
            List<String> two = random.ints(0, names.size())
                    .distinct()
                    .limit(2)
                    .mapToObj(names::get)
                    .toList();
            long first = random.nextInt(50);
            String label = List.of("Total", "Sum", "grand total", two.get(0).equals("item") ? "item" : "c")
                    .get(random.nextInt(4));
            assertComesBack(
                    DataFrame.builder()
                            .add(two.get(0), Column.of(Type.STRING, "bolt", "nut", label))
                            .add(two.get(1), Column.of(Type.INT64, first, 5L, first + 5))
                            .build(),
                    round);
        }
    }

    @Test
    void appendingKeepsALastNull() {
        Path file = folder.resolve("lone.csv");
        DataFrame rows = DataFrame.builder()
                .add("a", Column.of(Type.STRING, "", "x", null))
                .build();

        rows.into(CsvSink.to(file));
        rows.into(CsvSink.to(file).append());

        assertSame(
                DataFrame.builder()
                        .add("a", Column.of(Type.STRING, "", "x", null, "", "x", null))
                        .build(),
                Csv.read(file).memCopy());
    }

    private void assertComesBack(DataFrame written, int round) {
        Path file = folder.resolve(round + List.of(".csv", ".tsv", ".csv.gz").get(round % 3));
        written.into(CsvSink.to(file));
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        written.into(CsvSink.to(text, "text"));

        assertAll(
                text.toString(StandardCharsets.UTF_8),
                () -> assertSame(
                        written, Csv.read(file).blockSize(1 + round % 40).memCopy()));
    }

    private static void assertSame(DataFrame written, DataFrame read) {
        assertEquals(written.schema(), read.schema());
        assertEquals(written.numObs(), read.numObs());
        for (String name : written.names()) {
            Column expected = written.column(name);
            Column actual = read.column(name);
            for (int row = 0; row < expected.size(); row++) {
                // Wrapped, so that the bytes of a binary value are compared, and not its identity.
                assertArrayEquals(new Object[] {expected.getObject(row)}, new Object[] {actual.getObject(row)}, name);
            }
        }
    }

    private DataFrame randomFrame(int rows) {
        FrameBuilder frame = DataFrame.builder();
        for (int column = 0, width = 1 + random.nextInt(5); column < width; column++) {
            Type type = Type.all().get(random.nextInt(Type.all().size()));
            type = random.nextInt(4) == 0 ? Type.STRING : type;
            ColumnBuffer values =
                    ColumnBuffer.of(type.hasUnit() && random.nextBoolean() ? type.withUnit(TickUnit.NANOS) : type);
            for (int row = 0; row < rows; row++) {
                if (random.nextInt(3) == 0) {
                    values.appendNull();
                } else {
                    appendRandom(values);
                }
            }
            frame.add(
                    randomText().replace("\0", "") + "c" + column + randomText().replace("\0", ""), values.column());
        }
        return frame.build();
    }

    private void appendRandom(ColumnBuffer values) {
        if (values instanceof StringColumnBuffer strings) {
            strings.append(randomText());
        } else if (values instanceof DoubleColumnBuffer doubles) {
            double value = switch (random.nextInt(4)) {
                case 0 ->
                    List.of(Double.NaN, Double.NEGATIVE_INFINITY, -0.0, 1e16).get(random.nextInt(4));
                case 1 -> random.nextInt(100_000) / 1000.0;
                default -> Double.longBitsToDouble(random.nextLong());
            };
            doubles.append(values.type().equals(Type.FLOAT32) ? (float) value : value);
        } else {
            long value = random.nextInt(10) == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64);
            while (!values.type().holds(value)) {
                value >>>= 1;
            }
            ((LongColumnBuffer) values).append(value);
        }
    }

    private String randomText() {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(4), 0, PIECES.size()).forEach(index -> text.append(PIECES.get(index)));
        return text.toString();
    }
}

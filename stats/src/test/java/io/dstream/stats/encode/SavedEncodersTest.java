package io.dstream.stats.encode;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SavedEncodersTest {
    /** Never change this file: every later release must open it. */
    private static final Path VERSION_1 = Path.of("src/test/resources/encoders-version-1.json");

    private static final Pipeline FRESH = Pipeline.from(Csv.parse("""
            day,city,gear,shop,card,age,sum
            2026-01-02,Köln,10,a,true,,7
            2026-03-01,Graz,5,z,,41,2
            """));

    @TempDir
    Path folder;

    private Path save(Encoders encoders) throws IOException {
        Path file = folder.resolve("saved.json");
        try (OutputStream out = Files.newOutputStream(file)) {
            encoders.save(out);
        }
        return file;
    }

    @Test
    void version1StillOpens() {
        assertRows(FRESH.then(Encoders.load(VERSION_1)), """
                day,city[Köln],city[null],city[other],gear,shop,card,age,sum
                1,1,0,0,0.25,0.75,Infinity,30.5,2.0
                -1,0,0,1,0.0,0.5,0.0,41.0,-0.5
                """);
    }

    @Test
    void theyAreSavedToAndLoadedFromAZipFile() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
            Path file = zip.getPath("saved.json");
            try (OutputStream out = Files.newOutputStream(file)) {
                Encoders.load(VERSION_1).save(out);
            }

            assertThat(save(Encoders.load(file))).hasSameBinaryContentAs(VERSION_1);
        }
    }

    @Test
    void theyAreLoadedFromAStreamThatStaysOpen() throws IOException {
        try (InputStream in = Files.newInputStream(VERSION_1)) {
            assertThat(save(Encoders.load(in, "resource"))).hasSameBinaryContentAs(VERSION_1);
            assertThatThrownBy(() -> Encoders.load(in, "resource")).hasMessageContainingAll("resource", "it is empty");
        }
    }

    @Test
    void aFitIsWrittenAsVersion1() throws IOException {
        Encoding encoding = Encoding.of("day", Encoder.label())
                .and("city", Encoder.oneHot(2))
                .and("gear", Encoder.frequency())
                .and("shop", Encoder.targetMean(2))
                .and("card", Encoder.weightOfEvidence(0))
                .and("age", Encoder.imputeMean())
                .and("sum", Encoder.standardize())
                .target("y");

        Encoders encoders = encoding.fit(Csv.parse("""
                        day,city,gear,shop,card,age,sum,y
                        2026-01-02,Köln,10,a,true,30,1,1
                        2026-01-01,,2,a,true,31,3,1
                        2026-01-01,Köln,2,b,false,,5,0
                        2026-01-01,,2,b,false,,,0
                        """)).encoders();

        assertThat(save(encoders)).hasSameBinaryContentAs(VERSION_1);
    }

    @Test
    void levelsOfEveryTypeSurviveSaving() throws IOException {
        for (Column column : List.of(
                Column.of(Type.STRING, "", " \"\\\n😀"),
                Column.of(Type.BINARY, new byte[] {}, new byte[] {0, -1}),
                Column.of(Type.UINT64, 1, BigInteger.TWO.pow(63)),
                Column.of(Type.FLOAT32, 0.1f, Float.NaN),
                Column.of(Type.FLOAT64, -0.0, 0.1 + 0.2),
                Column.of(Type.decimal(5, 2), new BigDecimal("-1.50"), new BigDecimal("2.25")),
                Column.of(Type.decimal(30, 2), new BigDecimal("9.00"), new BigDecimal("1e25")),
                Column.of(Type.TIME, LocalTime.MIDNIGHT, LocalTime.NOON),
                Column.of(Type.INSTANT, Instant.EPOCH, Instant.ofEpochMilli(1)),
                Column.of(Type.DURATION, Duration.ofMillis(-1), Duration.ofDays(2)))) {
            Pipeline rows = Pipeline.from(DataFrame.builder().add("c", column).build());

            Path file = save(Encoding.of("c", Encoder.label()).fit(rows).encoders());

            assertRows(rows.then(Encoders.load(file)), "c\n0\n1\n");
        }
    }

    @Test
    void encodersAreSerializable() throws Exception {
        Encoders encoders = Encoders.load(VERSION_1);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(encoders);
        }

        Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

        assertSameRows(FRESH.then((Encoders) copy), FRESH.then(encoders));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "label"        | "hash"       | at encoders[0].kind: there is no encoder "hash"
            "date"         | "day"        | at encoders[0].type: "day" is not a type
            2026-01-02     | 2026-13-02   | at encoders[0].levels[1]: "2026-13-02" is not a date
            2026-01-02     | 2026-01-01   | at encoders[0].levels[1]: this level is listed twice
            "Köln", null   | null, "Köln" | at encoders[1].levels[0]: expected text
            "Köln", null   | ''           | at encoders[1].levels: there must be at least one
            0.75, 0.25     | 0.75         | at encoders[2].values: there must be one for each
            "sd": 2.0      | "sd": 0      | at encoders[6]: the mean must be finite, and the sd
            """)
    void damageIsNamedWithItsPlace(String from, String to, String message) throws IOException {
        Path file = Files.writeString(
                folder.resolve("edited.json"), Files.readString(VERSION_1).replace(from, to));

        assertThatThrownBy(() -> Encoders.load(file))
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("edited.json", message);
    }
}

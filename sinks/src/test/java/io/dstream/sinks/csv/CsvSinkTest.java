package io.dstream.sinks.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.ResourceException;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvSinkTest {
    private static final String MANY_ROWS = "w\n" + "3\n".repeat(600_000);

    @TempDir
    Path folder;

    @Test
    void valuesAreSpeltAsPromised() {
        DataFrame frame = DataFrame.builder()
                .add("f", Type.FLOAT64, 3, 0.00002)
                .add("t", Type.TIMESTAMP, LocalDateTime.parse("2026-01-01T10:00"), null)
                .add("i", Type.INSTANT, null, Instant.parse("2026-01-01T10:00:00.250Z"))
                .add("d", Type.DURATION, Duration.ofMillis(1500), Duration.ofMinutes(-90))
                .build();

        assertThat(text(frame, sink -> sink))
                .isEqualTo("f,t,i,d\n3.0,2026-01-01T10:00:00,,PT1.5S\n0.00002,,2026-01-01T10:00:00.25Z,-PT1H30M\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k,t\n1,\n2,\"\"\n3,\"up\rdown\"\n4,\"say \"\"hi\"\"\"\n5,\" a\"\n6,\"a\t\"\n7,a;b\n8,\"a,b\"\n9,=1\n",
                "\"a;b\",\" c\"\nx,y\n",
                "only\nx\na;b\n\"c;d\"\ny\ne|f\n",
                "k,v\n"
            })
    void textIsQuotedOnlyWhereItMustBe(String clean) {
        assertThat(text(Csv.parse(clean), sink -> sink)).isEqualTo(clean);
    }

    @Test
    void aRowOfNullsCarriesOnePairOfQuotesWhereItStillMeansNull() {
        DataFrame mixed = DataFrame.builder()
                .add("s", new String[] {null})
                .add("n", Type.INT8, (Object) null)
                .add("m", Type.INT8, (Object) null)
                .build();
        DataFrame onlyText = DataFrame.builder().add("s", new String[] {null}).build();

        assertThat(text(mixed, sink -> sink)).isEqualTo("s,n,m\n,\"\",\n");
        assertThat(text(onlyText, sink -> sink)).isEqualTo("s\n\"\"");
    }

    @Test
    void forASpreadsheetTextNeverStartsAFormula() {
        Csv rows = Csv.parse("=name,n\n=1+1,-1\n+x,2\n-x,3\n@x,4\n\" =x\",5\na;=b,6\nplain,7\n");

        assertThat(text(rows, CsvSink::spreadsheet)).isEqualTo("""
                        \uFEFF"'=name",n
                        "'=1+1",-1
                        "'+x",2
                        "'-x",3
                        "'@x",4
                        "' =x",5
                        "a;=b",6
                        plain,7
                        """.replace("\n", "\r\n"));
    }

    @Test
    void aLateSurpriseRewritesTheFileFromItsFirstRow() throws IOException {
        Path out = folder.resolve("out.csv");

        assertThat(Csv.parse(MANY_ROWS + "2.75\n").into(CsvSink.to(out))).isEqualTo(600_001);

        assertThat(Files.readString(out).equals("w\n" + "3.0\n".repeat(600_000) + "2.75\n"))
                .isTrue();
        assertThat(folder.toFile().list()).containsExactly("out.csv");
    }

    @Test
    void afterAFailureTheOldFileIsIntactAndNothingIsLeft() throws IOException {
        Path out = Files.writeString(folder.resolve("out.csv"), "old");
        Csv misfit = Csv.parse(MANY_ROWS + "2.75\n").type("w", Type.INT64);

        assertThatThrownBy(() -> misfit.into(CsvSink.to(out))).isInstanceOf(DataException.class);

        assertThat(out).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
    }

    @Test
    void anInputCanBeReplacedThroughALinkAndStaysPrivate() throws IOException {
        Path file = Files.writeString(folder.resolve("data.csv"), "a;b\n1;2\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link.csv"), Path.of("data.csv"));

        Csv.read(link).into(CsvSink.to(link));

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("a,b\n1,2\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void anImpossiblePlaceIsNamed() {
        Csv rows = Csv.parse("a\n1\n");

        assertThatThrownBy(() -> rows.into(CsvSink.to(folder.resolve("no/out.csv"))))
                .isInstanceOf(ResourceException.class)
                .hasMessageContainingAll("no/out.csv", "no such file or folder");
        assertThatThrownBy(() -> rows.into(CsvSink.to(folder))).hasMessageContaining("is a folder");
    }

    @Test
    void theExtensionChoosesTabsAndCompression() throws IOException {
        Path tabs = folder.resolve("out.tsv");
        Path packed = folder.resolve("out.csv.gz");

        Csv.parse("a,b\n1,2\n").into(CsvSink.to(tabs));
        Csv.parse(MANY_ROWS).into(CsvSink.to(packed));

        assertThat(tabs).hasContent("a\tb\n1\t2\n");
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(Files.readAllBytes(packed)))) {
            assertThat(new String(in.readAllBytes(), UTF_8).equals(MANY_ROWS)).isTrue();
        }
    }

    @Test
    void textOfAnyLengthIsQuotedByTheSameRule() {
        Random random = new Random(1);
        String[] values = new String[20_000];
        StringBuilder expected = new StringBuilder("a,b\n");
        for (int row = 0; row < values.length; row++) {
            StringBuilder value = new StringBuilder();
            for (int length = random.nextInt(40); length > 0; length--) {
                value.append(random.nextInt(12) == 0 ? " \t\",\r\n!\u00e9".charAt(random.nextInt(8)) : 'x');
            }
            values[row] = value.toString();
            boolean needsQuotes = values[row].matches("(?s)|[ \t].*|.*[ \t]|.*[\",\r\n].*");
            String field = needsQuotes ? '"' + values[row].replace("\"", "\"\"") + '"' : values[row];
            expected.append(field).append(',').append(field).append('\n');
        }
        Column column = Column.of(Type.STRING, (Object[]) values);

        assertThat(text(DataFrame.builder().add("a", column).add("b", column).build(), sink -> sink))
                .isEqualTo(expected.toString());
    }

    private static String text(Source source, UnaryOperator<CsvSink> options) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        source.into(options.apply(CsvSink.to(out, "memory")));
        return out.toString(UTF_8);
    }
}

package io.dstream.testing;

import static io.dstream.testing.TableAssertions.assertMatchesGolden;
import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.transforms.compare.EqualOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opentest4j.AssertionFailedError;

class FailedAssertionsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "01067, int64",
        "01067, float64",
        "+4917012345, int64",
        "9007199254740993, float64",
        "12345678901234567890123, float64",
        "16777217, float32",
        "0.10000000000000000001, float64",
        "1234567.89, float32"
    })
    void aJobThatDamagesAValueFailsAgainstItsGoldenFile(String value, String type) throws IOException {
        Path golden = Files.writeString(folder.resolve("golden.csv"), "v\n12\n" + value + "\n");
        Csv text = Csv.read(golden).allText();

        assertMatchesGolden(text, golden);
        AssertionFailedError failure = assertThrows(
                AssertionFailedError.class, () -> assertMatchesGolden(text.type("v", Type.parse(type)), golden));

        assertThat(failure).hasMessageContaining("1 matched, 1 changed");
        assertThat(failure.getExpected().getStringRepresentation()).contains(value);
    }

    @Test
    void strictTypesHoldATextFileOnlyToNamesAndOrder() throws IOException {
        Source table = Csv.parse("a,b\n1,2\n").type("a", Type.INT8);
        EqualOptions strict = EqualOptions.defaults().withStrictTypes(true);
        Path swapped = Files.writeString(folder.resolve("swapped.csv"), "b,a\n2,1\n");

        assertMatchesGolden(table, Files.writeString(folder.resolve("golden.csv"), "a,b\n1,2\n"), strict);
        assertThat(assertThrows(AssertionFailedError.class, () -> assertMatchesGolden(table, swapped, strict)))
                .hasMessageContaining("The order of the columns");
    }

    @Test
    void aJsonGoldenFileTellsTextFromNumbersButNotFromDates() throws IOException {
        String row = "{\"day\":\"2026-01-05\",\"n\":30,\"visits\":[{\"day\":\"2026-01-06\",\"n\":1}]}\n";
        Path golden = Files.writeString(folder.resolve("golden.jsonl"), row);
        Jsonl job = Jsonl.parse(row)
                .type("day", Type.STRING)
                .type("visits", Type.parse("list<record<day: string, n: int8>>"));

        assertMatchesGolden(job, golden);
        assertThat(assertThrows(
                        AssertionFailedError.class, () -> assertMatchesGolden(job.type("n", Type.STRING), golden)))
                .hasMessageContaining("1 cell changed in \"n\"");
    }

    @Test
    void textWithinAJsonGoldenFileCountsAsItIsSpelt() throws IOException {
        Path golden = Files.writeString(folder.resolve("golden.jsonl"), "{\"at\":[\"2026-01-05T09:30:00\"]}\n");
        Source job = Jsonl.parse("{\"at\":[\"2026-01-05 09:30:00\"]}\n").type("at", Type.listOf(Type.STRING));

        assertThat(assertThrows(AssertionFailedError.class, () -> assertMatchesGolden(job, golden)))
                .hasMessageContaining("1 cell changed");
    }

    @Test
    void anEmptyJsonGoldenFileMatchesOnlyATableWithoutRows() throws IOException {
        Path golden = Files.writeString(folder.resolve("golden.jsonl"), "");

        assertMatchesGolden(Csv.parse("k,v\n"), golden);
        assertThat(assertThrows(AssertionFailedError.class, () -> assertMatchesGolden(Csv.parse("k,v\n1,a\n"), golden)))
                .hasMessageContaining("1 only on the left");
    }

    @Test
    void aColumnOfNothingButNullsMatchesItsGoldenFile() {
        Source nulls = Csv.parse("n\nNA\nNA\n").type("n", Type.INT64).memCopy();
        Path golden = folder.resolve("golden.csv");
        nulls.into(CsvSink.to(golden));

        assertMatchesGolden(nulls, golden);
    }

    @Test
    void aGoldenFileHoldsWhatTheJobWouldWrite() throws IOException {
        assertMatchesGolden(
                Csv.parse("k,v\n1,urn \n2,tea\n"),
                Files.writeString(folder.resolve("golden.csv"), "k,v\n1,urn\n2,tea\n"));
    }

    @Test
    void theValuesHoldWhatDiffers() {
        AssertionFailedError failure = assertThrows(
                AssertionFailedError.class,
                () -> assertSameRows(
                        Csv.parse("k,v\n1,a\n2,b\n"),
                        Csv.parse("k,v\n1,A\n3,c\n"),
                        EqualOptions.defaults().withKey("k")));

        assertThat(failure.getActual().getValue()).isEqualTo("2 rows\nk=1, column \"v\": \"a\"\nk=2: v=\"b\"");
        assertThat(failure.getExpected().getValue()).isEqualTo("2 rows\nk=1, column \"v\": \"A\"\nk=3: v=\"c\"");
    }

    @Test
    void theValuesOfRowsAsTextAreWholeTables() {
        AssertionFailedError failure = assertThrows(
                AssertionFailedError.class, () -> assertRows(Csv.parse("k,v\n1,a\n2,b\n"), "k,v\n1,a\n2,c\n"));

        assertThat(failure.getActual().getValue()).isEqualTo("k,v\n1,a\n2,b\n");
        assertThat(failure.getExpected().getValue()).isEqualTo("k,v\n1,a\n2,c\n");
    }
}

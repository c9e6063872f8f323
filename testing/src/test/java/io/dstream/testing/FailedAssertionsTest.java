package io.dstream.testing;

import static io.dstream.testing.TableAssertions.assertMatchesGolden;
import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sources.csv.Csv;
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

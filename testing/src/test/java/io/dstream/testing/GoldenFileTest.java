package io.dstream.testing;

import static io.dstream.testing.TableAssertions.assertMatchesGolden;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.compare.EqualOptions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoldenFileTest {
    private static final String UPDATE = "dstream.golden.update";
    private static final DataFrame TABLE = DataFrame.builder()
            .add("code", Type.STRING, "12", "7")
            .add("n", new int[] {1, 2})
            .build();

    /** The suite may itself be run to update golden files. */
    private final String outer = System.clearProperty(UPDATE);

    @TempDir
    Path folder;

    @AfterEach
    void restoreProperty() {
        System.setProperty(UPDATE, Objects.requireNonNullElse(outer, "false"));
    }

    private Path golden(String text) throws IOException {
        return Files.writeString(folder.resolve("golden.csv"), text);
    }

    @Test
    void aMissingFileFailsAndIsNotWritten() {
        assertThatThrownBy(() -> assertMatchesGolden(TABLE, folder.resolve("none.csv")))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("-D" + UPDATE + "=true");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theFileMatchesHoweverItWasSaved() throws IOException {
        assertMatchesGolden(TABLE, golden("\ufeffn;code\r\n1;12\r\n2;7\r\n;\r\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            code,n/12,1/7,3     | row 2, column "n": 2 against 3
            code,n/12,1/7,2.5   | row 2, column "n": 2 against 2.5
            code,n/12,1/07,2    | "7" against "07"
            code,n/7,2/12,1     | in another order
            code/12/7           | Column "n" is only on the left
            """)
    void aDifferenceFailsWithTheReport(String lines, String message) throws IOException {
        Path golden = golden(lines.replace('/', '\n'));

        assertThatThrownBy(() -> assertMatchesGolden(TABLE, golden))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(message);
    }

    @Test
    void thePropertyRewritesOnlyAFileThatDoesNotMatch() throws IOException {
        Path golden = golden("code,n\n7,2\n12,1\n");
        System.setProperty(UPDATE, "true");

        assertMatchesGolden(TABLE, golden, EqualOptions.defaults().withKey("n"));
        assertThat(golden).hasContent("code,n\n7,2\n12,1\n");
        assertMatchesGolden(TABLE, golden);
        assertThat(golden).hasContent("code,n\n12,1\n7,2\n");
    }

    @ParameterizedTest
    @CsvSource({
        "new/types.csv",
        "types.csv.gz",
        "types.dstream",
        "types.jsonl",
        "types.parquet",
        "types.arrow",
        "types.arrows"
    })
    void everyTypeMatchesWhatWasWrittenOfIt(String name) {
        Path golden = folder.resolve(name);
        System.setProperty(UPDATE, "true");
        assertMatchesGolden(Typed.everyType("LMH-"), golden);
        System.clearProperty(UPDATE);

        assertMatchesGolden(Typed.everyType("LMH-"), golden);
        assertThatThrownBy(() -> assertMatchesGolden(Typed.everyType("LMHH"), golden))
                .isInstanceOf(AssertionError.class);
    }

    @Test
    void listsAndDecimalsMatchWhatWasWrittenOfThem() {
        Source table = DataFrame.builder()
                .add("xs", Type.listOf(Type.FLOAT64), List.of(1.5, 2), List.of())
                .add("price", Type.decimal(30, 20), new BigDecimal("0.10000000000000000001"), null)
                .build();
        System.setProperty(UPDATE, "true");

        assertMatchesGolden(table, folder.resolve("nested.csv"));

        assertThat(folder.resolve("nested.csv")).content().contains("[1.5,2.0]", "0.10000000000000000001");
    }

    @Test
    void anUnknownFormatIsNotTakenForCsv() {
        assertThatThrownBy(() -> assertMatchesGolden(TABLE, folder.resolve("golden.ods")))
                .isInstanceOf(IllegalArgumentException.class);
    }
}

package io.dstream.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dstream.cli.fixture.InFolder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainJobTest extends InFolder {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 1000})
    void differencesFollowSegmentsAndNotChunks(int chunkSize) {
        shell.write("a.csv", "car,km\nx,0\nx,2\nx,7\ny,1\nx,10\nx,11\nx,11\n");
        String read = "read a.csv --chunk-size " + chunkSize;

        assertPrints(read + " then segment car then diff-chunk km --order 2", "car,km,km_d2\nx,7,3\nx,11,-1\n");
        assertPrints(read + " then diff-chunk km then select km_d1", "km_d1\n2\n5\n-6\n9\n1\n0\n");
        assertPrints(
                read + " then segment car then filter \"car = 'x'\" then diff-chunk km then drop car,km",
                "km_d1\n2\n5\n1\n0\n");
        assertPrints(
                read + " then segment car then aggregate 'n = count()' 'top = max(km)'",
                "car,n,top\nx,3,7\ny,1,1\nx,3,11\n");
        assertPrints(read + " then segment car then unsegment then aggregate 'n = count()'", "n\n7\n");
    }

    @Test
    void dropNaKnowsWhatIsMissing() {
        shell.write("a.csv", "id,x,note\n-9223372036854775808,0.5,\"\"\n,1.5,a\n2,NaN,b\n3,2.5,\n");

        assertPrints("read a.csv then drop-na", "id,x,note\n-9223372036854775808,0.5,\"\"\n");
        assertPrints("read a.csv then drop-na id x then count", "rows\n2\n");
    }

    @Test
    void convertFailsOrGivesNull() {
        shell.write("a.csv", "a,b\n1,127\n2,128\n");

        assertFails("read a.csv then convert b=int8 then count", "row 2", "128", "int8");
        assertPrints("read a.csv then convert a=float32,b=int8 --or-null", "a,b\n1.0,127\n2.0,\n");
    }

    @Test
    void filtersAreExactAndGuarded() {
        shell.write("a.csv", "id,code\n18446744073709551615,40\n1,n/k\n9223372036854775808,4\n");

        assertPrints("read a.csv --type id=uint64 then filter 'id > 1' then count", "rows\n2\n");
        assertPrints(
                "read a.csv then filter \"code != 'n/k' and cast(code as int8) < 10\" then select code", "code\n4\n");
        assertPrints("read a.csv then filter \"code = 'none'\"", "id,code\n");
    }

    @Test
    void quotesStayRightOverManyBlocksAndThreads() {
        shell.write("a.csv", "n,text\n" + "1,\"a\n5,b\"\n2,a 12\" record\n".repeat(200_000));

        assertPrints(
                "--threads 4 read a.csv then aggregate 'rows = count()' 'total = sum(n)'",
                "rows,total\n400000,600000\n");
    }

    @Test
    void aLateFractionWidensAGuessButNotADeclaredType() {
        String csv = "kg\n" + "10\n".repeat(1_000_000) + "0.5\n";
        String widened = "kg\n" + "10.0\n".repeat(1_000_000) + "0.5\n";
        shell.write("a.csv", csv);

        assertPrints("read a.csv then aggregate 'total = sum(kg)'", "total\n10000000.5\n");
        assertThat(shell.run("read -", csv).out().equals(widened)).isTrue();
        assertPrints("read a.csv then write b.csv", "");
        assertFails("read a.csv --type kg=int32 then write b.csv", "line 1000002", "0.5");
        assertThat(shell.path("b.csv")).content().matches(widened::equals);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.csv", "b.csv");
    }

    @Test
    void valuesComeBackAsTheyWereEvenOntoTheInput() {
        String csv = "x,text\n0.00001,\n0.30000000000000004,\"\"\n1000000000.0,\"a\r\"\"ż\"\"\"\n";
        shell.write("a.csv", csv + "-1.5,gone\n");

        assertPrints("read a.csv then filter 'x > 0' then write a.csv", "");

        assertThat(shell.path("a.csv")).content(StandardCharsets.UTF_8).isEqualTo(csv);
    }

    @Test
    void realFilesGiveTheAnswersOfOtherTools() {
        assumeTrue(Files.isDirectory(Path.of("../../shared")), "There is no outside data");
        Path data = Path.of("../../shared/data/real");

        assertPrints("read " + data + "/penguins.csv then drop-na bill_length_mm then count", "rows\n342\n");
        assertPrints(
                "read " + data + "/weather.csv then drop-na temp then segment origin then diff-chunk temp"
                        + " then aggregate 'n = count()' 'jump = round(max(temp_d1), 6)'",
                "origin,n,jump\nEWR,8701,9.0\nJFK,8705,44.1\nLGA,8705,10.98\n");
    }
}

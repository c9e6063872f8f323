package io.dstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompareTest extends InFolder {
    @Test
    void theReportGoesToStdoutAndTheStatusIsThatOfDiff() {
        shell.write("a.csv", "id\n7\n-9007199254740992\n");
        shell.write("b.csv", "id\n7\n-9007199254740993\n");

        Shell.Result different = shell.run("read a.csv then compare b.csv");

        assertThat(different.status()).isEqualTo(1);
        assertThat(different.out()).contains("row 2, column \"id\": -9007199254740992 against -9007199254740993");
        assertThat(different.err()).isEmpty();
        assertPrints("read a.csv then compare a.csv", "The tables are equal: 2 rows.\n");
        assertFails("read a.csv then compare absent.csv", "absent.csv");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            near.csv                                                        | 1
            near.csv --tolerance 0.01                                       | 0
            --tolerance 0.009 near.csv                                      | 1
            near.csv --relative-tolerance 0.001                             | 0
            near.csv --relative-tolerance 0.0001                            | 1
            a.csv --type k=int8                                             | 0
            a.csv --type k=int8 --strict-types                              | 1
            a.csv --all-text                                                | 1
            [ read near.csv then mutate 'x = floor(x)' ]                    | 0
            [ read a.csv then segment k ]                                   | 0
            [ read a.csv then segment k ] --segments                        | 1
            """)
    void optionsDecideWhatIsADifference(String arguments, int status) {
        shell.write("a.csv", "k,x\n1,10.0\n2,20.0\n");
        shell.write("near.csv", "k,x\n1,10.01\n2,20.0\n");

        assertThat(shell.run("read a.csv then compare " + arguments).status()).isEqualTo(status);
    }
}

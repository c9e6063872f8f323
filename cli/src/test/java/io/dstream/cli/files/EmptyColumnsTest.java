package io.dstream.cli.files;

import io.dstream.cli.fixture.InFolder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmptyColumnsTest extends InFolder {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            segment k then diff-chunk v | k,v,v_d1        | a,,
            center v                    | k,v             | a, a,
            lin-apply w.csv             | k,v,twice       | a,, a,,
            poly v                      | k,v,v_pow2      | a,, a,,
            """)
    void aStepOnNumbersTakesAColumnWithNoValues(String steps, String header, String rows) {
        shell.write("w.csv", "name,v\ntwice,2\n");
        shell.write("header.csv", "k,v\n");
        shell.write("nulls.csv", "k,v\na,\na,\n");

        assertPrints("read header.csv then " + steps, header + "\n");
        assertPrints("read nulls.csv then " + steps, header + "\n" + rows.replace(' ', '\n') + "\n");
    }

    @Test
    void valuesThatComeLateDecideTheType() {
        String blank = "k,v\n" + "a,\n".repeat(700_000);
        shell.write("numbers.csv", blank + "a,9007199254740993\na,9007199254740994\n");
        shell.write("words.csv", blank + "a,x\n");

        assertPrints("read numbers.csv then diff-chunk v then tail 1", "k,v,v_d1\na,9007199254740994,1\n");
        assertFails("read words.csv then center v then tail 1", "needs numbers");
    }
}

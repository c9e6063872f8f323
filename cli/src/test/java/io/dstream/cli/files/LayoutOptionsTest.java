package io.dstream.cli.files;

import io.dstream.cli.fixture.InFolder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutOptionsTest extends InFolder {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bolt,30/nut,40      | --header               | bolt,30/nut,40
            x,y/r,1,2           | --row-names            | column_1,x,y/r,1,2
            k,n/a,1/Total,1     | --keep-all-rows        | k,n/a,1/Total,1
            who town/Al Ulm     | --delimiter whitespace | who,town/Al,Ulm
            """)
    void anOptionSettlesTheLayout(String lines, String option, String expected) {
        shell.write("a.csv", lines.replace('/', '\n'));

        assertPrints("read a.csv " + option, expected.replace('/', '\n') + "\n");
    }

    @Test
    void aNameThatWasTakenForDataGetsAHint() {
        shell.write("a.csv", "bolt,30\nnut,40\n");

        assertFails("read a.csv then select bolt", "--header");
        assertFails("read a.csv --header --no-header", "cannot go with");
        assertFails("read a.csv then write b.txt --delimiter whitespace", "not written");
    }
}

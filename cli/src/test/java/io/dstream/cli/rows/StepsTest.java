package io.dstream.cli.rows;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepsTest extends InFolder {
    private void writeTables() {
        shell.write("a.csv", "k,v\na,1\na,3\nb,5\n");
        shell.write("b.csv", "v;k\n0.5;c\n");
        shell.write("w.csv", "name,v\ntwice,2\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            lag-chunk k --order 2                                          | k,k_lag1,k_lag2,v;b,a,a,5
            segment k then lag-chunk k,v                                   | k,k_lag1,v,v_lag1;a,a,3,1
            size-chunk 2 then aggregate 'v = sum(v)'                       | v;4;5
            segment --gap v=1 --id n                                       | k,v,n;a,1,1;a,3,2;b,5,3
            segment k --gap v=2 then aggregate 'n = count()'               | k,n;a,2;b,1
            center v                                                       | k,v;a,-2.0;a,0.0;b,2.0
            center v --scale                                               | k,v;a,-1.0;a,0.0;b,1.0
            lin-apply w.csv then tail 1                                    | k,v,twice;b,5,10.0
            tail                                                           | k,v;a,1;a,3;b,5
            head 1 then stack b.csv [ read a.csv then tail 1 ] b.csv       | k,v;a,1.0;c,0.5;b,5.0;c,0.5
            select k then head 1 then stack b.csv --all-text then tail 1   | k,v;c,0.5
            tail 1 then glue [ read w.csv then drop v ]                    | k,v,name;b,5,twice
            describe then select name,count,mean,max                       | name,count,mean,max;k,3,,b;v,3,3.0,5
            """)
    void eachStepTakesItsOptions(String steps, String expected) {
        writeTables();

        assertPrints("read a.csv then " + steps, expected.replace(';', '\n') + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            segment                                | at least one column
            segment k --gap v                      | COL=DURATION
            segment k --gap v=soon                 | not "soon"
            size-chunk 0                           | at least 1
            center k                               | needs numbers
            glue b.csv                             | Both tables
            glue [ read w.csv then drop v ] then count | lengths must be equal
            stack absent.csv                       | absent.csv
            stack [ read b.csv ] --all-text        | inside the brackets
            """)
    void mistakesAreExplained(String steps, String message) {
        writeTables();

        assertFails("read a.csv then " + steps, message);
    }

    @Test
    void aPipeIsReadTwiceOrAsASecondTable() {
        writeTables();

        assertThat(shell.run("read - then center v", "v\n10\n20\n30\n").out()).isEqualTo("v\n-10.0\n0.0\n10.0\n");
        assertThat(shell.run("read a.csv then select v then stack - then center v then tail 1", "v\n7\n")
                        .out())
                .isEqualTo("v\n3.0\n");
    }

    @Test
    void thePlanShowsSecondTables() {
        writeTables();

        assertThat(shell.run("--explain read a.csv then stack [ read b.csv then tail 2 ]")
                        .out())
                .contains("stack [ read b.csv ]\n    read b.csv\n    tail 2\n");
    }
}

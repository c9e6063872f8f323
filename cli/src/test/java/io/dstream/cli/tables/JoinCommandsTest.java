package io.dstream.cli.tables;

import io.dstream.cli.fixture.InFolder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JoinCommandsTest extends InFolder {
    @BeforeEach
    void writeTables() {
        shell.write("a.csv", "top speed,n\n3,x\n-6,Y\n");
        shell.write("b.csv", "n,v\ny,1\nz,4\n");
    }

    @Test
    void joinsTakeConditionsFormulasAndAPrefix() {
        assertPrints("read a.csv then join b.csv --how cross then count", "rows\n4\n");
        assertPrints("read a.csv then join b.csv --on 'lower(n)' --prefix b_ then select n b_n", "n,b_n\nY,y\n");
        assertPrints(
                "read a.csv then join b.csv --where '\"top speed\" < v' --where 'v > 1' --how right then select n v",
                "n,v\nx,4\nY,4\n,1\n");
        assertPrints(
                "read a.csv then asof-join b.csv --on 'top speed' --right-on v --direction nearest --prefix b_ then select b_n",
                "b_n\nz\ny\n");
    }

    @Test
    void aQuotedNameMayStandInAFormulaOfASort() {
        assertPrints("read a.csv then sort 'round(abs(\"top speed\"), 1):desc' then select n", "n\nY\nx\n");
        assertPrints("read a.csv then sort '0 - \"top speed\", n' then select n", "n\nx\nY\n");
    }

    @Test
    void whatAJoinLacksIsNamed() {
        assertFails("read a.csv then join b.csv", "--on, --where or --how cross");
        assertFails("read a.csv then join b.csv --how cross --on n", "does not apply to a cross join");
        assertFails("read a.csv then join b.csv --on 'n < v'", "Give it with --where");
    }
}

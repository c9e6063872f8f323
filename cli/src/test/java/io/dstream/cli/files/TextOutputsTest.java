package io.dstream.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import org.junit.jupiter.api.Test;

class TextOutputsTest extends InFolder {
    @Test
    void csvMayLackItsHeaderAndSpellItsNulls() {
        shell.write("a.csv", "k,v\nNA,1\n,2\n\"\",\n");

        assertPrints("read a.csv then write - --no-header --null NA", "\"NA\",1\nNA,2\n\"\",NA\n");
        assertPrints("read a.csv then head 2 then select k then write - --null nothing", "k\nNA\nnothing\n");
        assertPrints("read a.csv then head 0 then write - --no-header", "");
        assertFails("read a.csv then write b.csv --null a,b", "must not hold the delimiter");
        assertFails("read a.csv then write a.csv --no-header --mode append", "must have a header");
    }

    @Test
    void appendedNullsAreSpeltToo() {
        shell.write("a.csv", "k,v\nx,\n");
        shell.write("b.csv", "k,v\ny,1\n");

        assertPrints("read a.csv then write b.csv --null none --mode append", "");

        assertThat(shell.path("b.csv")).hasContent("k,v\ny,1\nx,none\n");
    }

    @Test
    void markdownShowsTextAsItIs() {
        shell.write("a.csv", "trip_id,n\na|b,1\n<i>_x_,\n\"c\nd\",1000\n");

        assertPrints("read a.csv then write - --format markdown", """
                | trip_id    |    n |
                | ---------- | ---: |
                | a\\|b       |    1 |
                | \\<i\\>\\_x\\_ |      |
                | c<br>d     | 1000 |
                """);
    }

    @Test
    void alignedTextFitsTheWidestValueOfAllRows() {
        shell.write("a.csv", "n,k,v\n" + "1,a,\n".repeat(20_000) + "22,日本,\u001b\n");

        assertPrints(
                "read a.csv then write - --format aligned",
                " n  k     v\n--  ----  ------\n" + " 1  a\n".repeat(20_000) + "22  日本  \\u001b\n");
        assertPrints("read a.csv then head 0 then write - --format aligned", "n  k  v\n-  -  -\n");
        assertFails("read a.csv --format md", "cannot be read");
    }

    @Test
    void paddingCountsTheCellsOfATerminal() {
        String tooWide = "é".repeat(300);
        shell.write("a.csv", "k,n\ne\u0301,1\né_é,2\n😀,3\n" + "x".repeat(30) + ",4\n" + tooWide + ",5\n");

        assertPrints(
                "read a.csv then write - --format markdown",
                String.join(
                        "\n",
                        "| k" + " ".repeat(29) + " |   n |",
                        "| " + "-".repeat(30) + " | --: |",
                        "| e\u0301" + " ".repeat(29) + " |   1 |",
                        "| é_é" + " ".repeat(27) + " |   2 |",
                        "| 😀" + " ".repeat(28) + " |   3 |",
                        "| " + "x".repeat(30) + " |   4 |",
                        "| " + tooWide + " |   5 |\n"));
    }

    @Test
    void linesComeFromAPipe() {
        assertThat(shell.run("read - --format lines --line-column n", "a,b\n\n").out())
                .isEqualTo("line,n\n\"a,b\",1\n\"\",2\n");
    }

    @Test
    void workbookTakesTheOptionsThatItCanUse() {
        shell.write("a.csv", "k,v\n01,x\n2,7\n");

        assertPrints("read a.csv then write a.xlsx --sheet Prices", "");

        assertPrints("read a.xlsx --sheet prices --type k=int8 --null v=x", "k,v\n1,\n2,7\n");
        assertPrints("read a.xlsx --skip 1 --no-header --skip-footer 1", "column_1,column_2\n01,x\n");
        shell.write("s.csv", "name,type\nk,float64\nv,string\n");
        assertPrints("read a.xlsx --schema s.csv", "k,v\n1.0,x\n2.0,7\n");
        assertFails("read a.xlsx --sheet Price", "Prices");
        assertFails("read a.xlsx --delimiter ,", "does not apply to the xlsx format");
        assertFails("read a.csv --sheet x", "does not apply to the csv format");
        assertFails("read a.csv then write b.xlsx --sheet a/b", "cannot be named");
    }
}

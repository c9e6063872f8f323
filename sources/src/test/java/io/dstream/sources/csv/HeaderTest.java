package io.dstream.sources.csv;

import static io.dstream.sources.csv.Reads.assertFails;
import static io.dstream.sources.csv.Reads.assertReads;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeaderTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Depot report\n\n",
                "Depot report\n",
                "Depot report,,,\n,,,\n",
                "Depot report,,,\n",
                "Depot report, north, 2026\n\n",
                "Depot report, north, 2026\n",
                "Depot report, a, b, c, d, e\n\n",
                "Depot report\nExported:,2026-01-01\n\n",
                "Depot report,,,\nExported:,2026-01-01,,\n,,,\n",
                "Depot report,,Stock,\n",
                "# Depot report\n# Source: scales\n"
            })
    void titlesAreSkippedAndQuoted(String titles) {
        for (String separator : new String[] {",", ";", "\t"}) {
            assertReads(
                    (titles + "sku,bay,qty,kg\nA1,x,4,1\nB2,y,5,2\n").replace(",", separator),
                    "sku:string|bay:string|qty:int64|kg:int64\nA1|x|4|1\nB2|y|5|2\n",
                    "Depot report");
        }
    }

    @Test
    void aTitleWithACommaDoesNotDecideTheSeparator() {
        assertReads(
                "Prices, May\n\na;b\n" + "x;1,5\n".repeat(30),
                "a:string|b:float64\n" + "x|1.5\n".repeat(30),
                "Prices, May");
    }

    @Test
    void aHeaderOfYearsIsFoundBelowATitle() {
        assertReads("Sales\n\ndepot,2025\nx,4\n", "depot:string|2025:int64\nx|4\n", "Sales", "skip(2) noHeader()");
        assertReads("Sales\ndepot,2025,2026\nx,4,5\n", "depot:string|2025:int64|2026:int64\nx|4|5\n", "Sales");
    }

    @Test
    void aHeaderIsNotMistakenForATitle() {
        assertFails("a,b,c\nx,y\nz,w\nq,r\n", "line 2");
        assertFails("price\n3,75\n4,20\n", "line 2", "delimiter(");
        assertReads("colour\nred\nblue;green\n", "colour:string\nred\nblue;green\n");
        assertReads("a,b\n\nx,y\nz,1\n", "a:string|b:string\nx|y\nz|1\n");
        assertReads("id,\n1,x\n2,y\n", "id:int64|column_2:string\n1|x\n2|y\n");
        assertReads(",note\nx,y\nz,w\n", "column_1:string|note:string\nx|y\nz|w\n");
        assertReads(Csv.parse("name,\nx,y\nz,w\n").skip(0), "name:string|column_2:string\nx|y\nz|w\n");
    }

    @Test
    void aTitleThatCouldBeTheHeaderIsKeptWithANotice() {
        assertReads("logger,unit a\nt,v\n1,2\n3,4\n", "logger:string|unit a:string\nt|v\n1|2\n3|4\n", "skip(N)");
    }

    @Test
    void blankAndRepeatedNamesAreMadeUnique() {
        assertReads(
                ",amt,amt,amt_2,column_1,amt\n0,1,2,3,4,5\n",
                "column_1_2:int64|amt:int64|amt_3:int64|amt_2:int64|column_1:int64|amt_4:int64\n0|1|2|3|4|5\n");
    }

    @Test
    void aNamelessLastColumnStaysIfAnyRowHasAValue() {
        String text = "a,,\n1,,\n2,,\n3,,x\n";
        String table = "a:int64|column_2:string|column_3:string\n1|null|null\n2|null|null\n3|null|x\n";

        assertReads(text, table);
        assertReads(Csv.parse(text).allText(), table.replace("int64", "string"));
    }

    @Test
    void rowNamesFromRGetAColumn() {
        assertReads("\"x\",\"y\"\n\"1\",4,p\n\"2\",5,q\n", "column_1:int64|x:int64|y:string\n1|4|p\n2|5|q\n");
        assertReads("x\ty\nr\ta\t2\n", "column_1:string|x:string|y:int64\nr|a|2\n", "row name");
        assertReads(
                Csv.parse("x,y\nr,a,NA\ns,b,3\n").rowNames(), "column_1:string|x:string|y:int64\nr|a|null\ns|b|3\n");
        assertFails(Csv.parse("x,y\n" + "r,1,2\n".repeat(200) + "1,2\n").rowNames(), "line 202");
    }

    @Test
    void aFirstRowOfValuesGetsANotice() {
        assertReads("1,2026-01-01\nx,y\n", "1:string|2026-01-01:string\nx|y\n", "noHeader(");
        assertReads(Csv.parse("1;2,5;\n2;3,5;\n").noHeader(), "column_1:int64|column_2:float64\n1|2.5\n2|3.5\n");
    }

    @Test
    void decimalCommasDoNotMakeTheCommaASeparator() {
        assertReads("item;price, eur\ntea;3,75\nurn;4,5\n", "item:string|price, eur:float64\ntea|3.75\nurn|4.5\n");
    }

    @Test
    void twoSeparatorsThatFitAlikeGetANotice() {
        assertReads("id,name,x;y\n1,a,3;4\n", "id:int64|name:string|x;y:string\n1|a|3;4\n", "delimiter(");
        assertReads("a,b|c\nd,e|f\n", "a:string|b|c:string\nd|e|f\n", "delimiter(");
        assertReads(Csv.parse("a,b;c\nd,e;f\n").delimiter(";"), "a,b:string|c:string\nd,e|f\n");
    }

    @Test
    void aHeaderAloneIsATableAndNothingIsAnError() {
        assertReads("a,b", "a:string|b:string\n");
        assertFails("", "is empty");
        assertFails("\n ,\n", "is empty");
    }

    @Test
    void anOptionForAnUnknownColumnSuggestsTheNearest() {
        assertFails(Csv.parse("speed\n1\n").nullText("sped", "x"), "Did you mean \"speed\"");
    }
}

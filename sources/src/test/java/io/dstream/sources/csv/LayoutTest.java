package io.dstream.sources.csv;

import static io.dstream.sources.csv.Reads.assertFails;
import static io.dstream.sources.csv.Reads.assertReads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutTest {
    private static final String LEDGER = "Day,Sum\n2026-01-02,5\n2026-01-03,10\n";
    private static final String LEDGER_READ = "Day:date|Sum:int64\n2026-01-02|5\n2026-01-03|10\n";
    private static final String AIR_READ = "year:int64|month:int64|ppm:float64\n1999|1|368.1\n1999|12|368.5\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-01-02,coffee,-3.5\n2026-01-03,rent,-900\n",
                "bolt,30\nnut,40\n",
                "1,2,3\n4,5,7\n9,1,4\n",
                "0,0\n0.01,0\n",
                "1;2,5\n2;3,5\n",
                "2020,5.5\n2021,6.5\n",
                "Al,1920,1999\nBo,1931,2005\n",
                "1,Al,NA\n2,Bo,3.5\n",
                "\"a\",\"1\"\n\"b\",\"2\"\n",
                "true,x\nfalse,y\n",
                "#ff8800,2\n#0044cc,5\n",
                "7\n8\n",
                "2026-01-01,email,5\n2026-01-02,call,6\n",
                "1,Product,5\n2,Service,6\n",
                "a,200105,200211\nb,200999,200377\n",
                "4,5,6\n"
            })
    void aFirstRowThatFitsTheTypedColumnsIsData(String text) {
        Reads.Result result = Reads.read(Csv.parse(text));

        assertEquals(Reads.read(Csv.parse(text).noHeader()).table(), result.table());
        assertThat(result.notices()).anySatisfy(notice -> assertThat(notice).contains("use header("));
        assertThat(Csv.parse(text).header().columnNames()).doesNotContain("column_1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "land,2024,2025\nFR,15,25\nDE,17,21\n",
                "x,2020,2010,2000\nFR,1,2,3\n",
                "x,2026-01-01,2026-02-01\nFR,1,2\n",
                "x,2026-01,2026-02\nFR,1,2\n",
                "x,202601,202602\nFR,1,2\n",
                "x,20260101,20260201\nFR,1,2\n",
                "en,de\nname,Name\ndate,Datum\ndog,Hund\n",
                "en,de\ndog,Hund\nprice,Preis\ncat,Katze\n",
                "x,0-4,5-9\nFR,1,2\n",
                "state,2021\nAK,1.5\n",
                "k,\"7\"\na,1\n",
                "#id,kind\nx,y\n",
                "# of items,kind\n1,x\n",
                "k,v\na,x\nb,y\nc,z\n",
                "full name\nAl Smith\nBo Jones\n",
                "room name\nRoom 1\nRoom 2\n",
                "start time\n2026-01-01 10:00\n",
                "tags\nred;blue\ngreen;blue;grey\n",
                "tags\nred\nred|blue\ngreen|blue\n",
                "k,where\nx,\"Main St\nUlm, DE\"\n"
            })
    void anOrdinaryFileKeepsItsHeaderAndIsQuiet(String text) {
        assertReads(
                text,
                Reads.read(Csv.parse(text).header().skip(0).keepAllRows().delimiter(","))
                        .table());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "rent,2000\nfood,350\n",
                "0,1,2\n0.3,0.5,0.9\n",
                "id,10,20\nx,3,4\n",
                "0,1,2,label\n5,25,3,cat\n35,45,4,dog\n",
                "respondent,1,2,3\na,4,5,2\nb,1,3,3\n",
                ",0,1,2\n0,5,25,1\n1,2,3,9\n",
                "2024,2025\n2010,2030\n1999,2001\n",
                "tt0111161\ntt1856010\ntt0096694\ntt0088763\n"
            })
    void aHeaderThatMayBeARowGetsANotice(String text) {
        Reads.Result insisted = Reads.read(Csv.parse(text).header());

        assertReads(text, insisted.table(), "noHeader(");
        assertThat(insisted.notices()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Account,12345\nFrom,2026-01-01\n\n",
                "Account,12345\nFrom,2026-01-01\n",
                "Holder,Al\nBank,Big\n\n",
                "Holder,Al\nBank,Big\n",
                "Holder:,Al\n",
                "Statement,\nHolder,Al\n,\n",
                "Statement of Monday, 5 January, for Al\n",
                "Our statement, January\n",
                "# made, by hand\n#\n# it's \"so\n",
                "#version,2\n"
            })
    void aPreambleIsSkipped(String preamble) {
        for (String separator : List.of(",", ";", "\t")) {
            assertReads((preamble + LEDGER).replace(",", separator), LEDGER_READ, "skip(0)");
        }
    }

    @Test
    void commentsMayBeManyAndMayStandAboveRows() {
        assertReads("# a long line of remarks, and more\n".repeat(3000) + LEDGER, LEDGER_READ, "line 3001");
        assertReads("# by hand\n1,2\n3,4\n", "column_1:int64|column_2:int64\n1|2\n3|4\n", "by hand", "header(");
        assertReads("# by hand\nwho\nAl\n", "who:string\nAl\n", "by hand");
        assertFails("a,b\n1,2\n# so\n3,4\n", "line 3", "comment(");
    }

    @Test
    void commonNamesTellAHeaderOverText() {
        assertReads("Site,North\nYear,2026\n\nname,city\nAl,Ulm\n", "name:string|city:string\nAl|Ulm\n", "Site");
        assertReads("Site,North\nBoss,Bo\nname,city\nAl,Ulm\n", "name:string|city:string\nAl|Ulm\n", "Site");
        assertReads("Staff\nname;city\nAl;Ulm\n", "name:string|city:string\nAl|Ulm\n", "Staff");
        assertReads("pair\nx;y\nz;w\n", "pair:string\nx;y\nz;w\n", "delimiter(");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name\nal,bo,cy\n1,2,3\n4,5,6\n",
                "p,q\nal,bo,cy\n1,2,3\n4,5,6\n",
                "p,q\n1,2,3\n4,5,6\n",
                "p\n1,2\n3,4\n",
                "id;amount\n1;20;paid\n2;30;open\n",
                "id\tamount\n1\t20\tpaid\n2\t30\topen\n",
                "shop\tamount\nA\t20\t5\nA\t30\t6\n",
                "name,price\ntea,3,75\nurn,4,20\n",
                "\"id\",\"n\"\n\"1\",\"20\",\"paid\"\n"
            })
    void aShortHeaderIsAnError(String text) {
        assertFails(text, "line 2", "rowNames(", "skip(N)");
    }

    @Test
    void rowsAreNeverAPreamble() {
        String twoTables = "who,what,where,,,,\nAl,tea,Ulm,,,,\nBo,urn,Au,,,,\n,,,,,,\np,q,r,s,t,u,v\n1,2,3,4,5,6,7\n";
        assertThat(Reads.read(Csv.parse(twoTables)).table()).contains("Al|tea");
        assertFails("a,b,c\n1,2,3\n4,5,6\n\nx,y\n" + "1,2\n".repeat(50), "line 5");
        assertThat(Reads.read(Csv.parse("item,amount\ntea,5\n\nurn,lots\ncup,7\n"))
                        .table())
                .contains("tea|5");
        assertThat(Reads.read(Csv.parse("bolt,30\nnut,lots\npin,5\ncap,6\n")).table())
                .contains("bolt|30");
    }

    @Test
    void oneColumnThatSplitsEvenlyGetsANotice() {
        assertReads("tags\nred;blue\ngreen;blue\n", "tags:string\nred;blue\ngreen;blue\n", "delimiter() and skip(1)");
    }

    @Test
    void aNameThatSpansColumnsIsJoinedToThoseBelowIt() {
        Csv csv = Csv.parse("who,travel,,cost\n,air,rail,\nAl,1,2,3\nBo,4,5,9\n");

        assertReads(
                csv, "who:string|travel air:int64|travel rail:int64|cost:int64\nAl|1|2|3\nBo|4|5|9\n", "second line");
        assertThat(Reads.read(csv.keepAllRows()).table()).hasLineCount(4);
    }

    @Test
    void aBlankLastFieldIsDropped() {
        assertReads(
                "\"k\";\"n\"\n\"a\";\"1\";\" \"\n\"b\";\"2\";\"\n\"\n\"c\";\"3\";\"\";\n",
                "k:string|n:int64\na|1\nb|2\nc|3\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {",degC", "s,K", "[s],[°C]", "hh:mm,m/s", "-,kg", ",photons"})
    void aRowOfUnitsIsSkipped(String units) {
        Csv csv = Csv.parse("t,v\n" + units + "\n1,9.5\n2,10.5\n");

        assertReads(csv, "t:int64|v:float64\n1|9.5\n2|10.5\n", "\"" + units + "\" below the header");
        assertThat(Reads.read(csv.keepAllRows()).table()).hasLineCount(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Al,pending,absent", "Al,m,", "Al,kg,", "Al,(D),(D)", ",lost,lost", "Al,7,kg"})
    void aFirstRowOfOddValuesIsNoRowOfUnits(String row) {
        assertThat(Reads.read(Csv.parse("k,v,w\n" + row + "\nBo,1,2\nCy,3,4\n")).table())
                .hasLineCount(4);
    }

    @Test
    void linesThatCatRepeatedAreSkipped() {
        String part = "\uFEFFTitle\r\nt,v\r\ns,kg\r\n" + "1,2\r\n".repeat(150);

        assertReads(part + part, "t:int64|v:int64\n" + "1|2\n".repeat(300), "Title", "units", "line 154");
        assertReads(
                "city,who\nUlm,a\ncity,who\nAu,b\ncity,who", "city:string|who:string\nUlm|a\nAu|b\n", "keepAllRows(");
        assertReads(Csv.parse("a,b\nx,y\na,b\n").keepAllRows(), "a:string|b:string\nx|y\na|b\n");
        assertReads("a,b\nx,y\n\"a\",b\n", "a:string|b:string\nx|y\na|b\n", "noHeader(");
        assertReads("n\n1\nn\n2\n", "n:int64\n1\n2\n", "skipped");
        assertReads("word\nan\nword\n", "word:string\nan\nword\n", "read as data");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "year  month   ppm\n1999      1  368.1\n1999     12  368.5\n",
                "  year month ppm  \r\n  1999     1 368.1 \r\n\r\n  1999    12 368.5",
                "year month ppm\n1999 1 368.1\n1999 12 368.5\n",
                "\"year\" \"month\" \"ppm\"\n1999 1 368.1\n1999\t12 368.5\n"
            })
    void runsOfSpacesSeparateColumns(String text) {
        assertReads(text, AIR_READ, "delimiter(\"whitespace\")");
        assertReads(Csv.parse(text).delimiter("whitespace"), AIR_READ);
        assertReads(Csv.parse("# so\n" + text).delimiter("whitespace").comment('#'), AIR_READ);
    }

    @Test
    void alignedValuesMayHoldSingleSpaces() {
        String text = "city      max temp\nNew York       8.1\nUlm            0.1\n";

        assertReads(text, "city:string|max temp:float64\nNew York|8.1\nUlm|0.1\n", "delimiter(\",\")");
        assertThat(Csv.parse(text).delimiter(",").columnNames()).hasSize(1);
        assertFails("a   b   c\n1   2   3\n4       6\n7   8   9\n", "line 3");
    }

    @Test
    void aReportIsNoTableOfWords() {
        assertFails("Run on Monday, at ten\nThe test\n\nTest value:  c  =  0.95\nIts chance:  p  =  0.4\n", "line 2");
    }

    @Test
    void theFilesOfOneTableAgreeOnAHeader(@TempDir Path folder) throws IOException {
        Path whole = Files.writeString(folder.resolve("a.csv"), "x,10,20\na,1,2\n");
        Path parts = Files.writeString(folder.resolve("b.csv"), "x,10,20\nb,1.5,2.5\n");
        Path food = Files.writeString(folder.resolve("c.csv"), "food,35\ntea,3\n");
        Path rent = Files.writeString(folder.resolve("d.csv"), "rent,2000\nfuel,50\n");

        assertThat(Csv.read(whole, parts).columnNames()).containsExactly("x", "10", "20");
        assertThat(Csv.read(food, rent).columnNames()).containsExactly("column_1", "column_2");
    }

    @Test
    void quotesThatSwallowRowsGetANotice() {
        Csv csv = Csv.parse("id\ttitle\n1\t\"Blue\n2\tplain\n3\t7\"\n");

        assertReads(csv, "id:int64|title:string\n1|Blue\n2\tplain\n3\t7\n", "line 2: quotes");
        assertReads(csv.noQuotes(), "id:int64|title:string\n1|\"Blue\n2|plain\n3|7\"\n");
    }
}

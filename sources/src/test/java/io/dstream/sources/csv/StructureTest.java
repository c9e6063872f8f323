package io.dstream.sources.csv;

import static io.dstream.sources.csv.Reads.assertColumn;
import static io.dstream.sources.csv.Reads.assertFails;
import static io.dstream.sources.csv.Reads.assertReads;
import static io.dstream.sources.csv.Reads.column;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StructureTest {
    private static final String STOCK = "sku:string|qty:int64\nA1|4\nB2|5\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,qty\nA1,4\nB2,5\n",
                "sku,qty\r\nA1,4\nB2,5",
                "sku,qty\rA1,\"4\"\rB2,5\r",
                "sku,qty\r\r\nA1,4\r\r\nB2,5\r\r\n",
                "\uFEFF\"sku\",qty\nA1,4\nB2,5\n",
                "sku,qty\r\nA1,4\r\nB2,5\r\n\032",
                "sku;qty\nA1;4\nB2;5\n",
                "sku\tqty\nA1\t4\nB2\t5\n",
                "sku|qty\nA1|4\nB2|5\n",
                "sep=;\r\nsku;qty\r\nA1;4\r\nB2;5\r\n",
                "\"sep=:\"\nsku:qty\nA1:4\nB2:5\n",
                "\"sku\";\"qty\"\n\"A1\";\"4\"\n\"B2\";\"5\"",
                " sku , qty\n A1,\t4 \n \"B2\" , \"5\" \n",
                "sku,qty,\nA1,4,\nB2,5,\n",
                "sku,qty,,,\nA1,4,,,\nB2,5\n",
                "sku,qty\nA1,4,\nB2,5,\n",
                "sku,qty\nA1,4\nB2,5, \n",
                "\"sku\",\"qty\",\"\"\n\"A1\",\"4\",\"\"\n\"B2\",\"5\",\"\"\n",
                "\n\nsku,qty\n\nA1,4\n  \n\nB2,5\n\n\n"
            })
    void savedFormsGiveTheSameTable(String text) {
        assertReads(text, STOCK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r", "\r\r\n"})
    void linesInQuotesCountTowardsTheLineOfAnError(String lineEnd) {
        String rows = "1,\"a\nb\",\"c\n\nd\"\n2,e,f\n3,\"\"\"g\n\",h\n".repeat(20);

        assertFails(("id,x,y\n" + rows + "4,\"i\nj\",k,l\n").replace("\n", lineEnd), "line 142", "4 fields");
    }

    @Test
    void doubledQuotesAreHalvedWhereverTheyFallInAWord() {
        for (int before = 0; before < 18; before++) {
            for (int quotes = 1; quotes < 10; quotes++) {
                String text = "a".repeat(before) + "\"".repeat(quotes) + "b".repeat(before % 5) + "\"";

                assertReads(
                        "text,next\n\"" + text.replace("\"", "\"\"") + "\",1234567\n",
                        "text:string|next:int64\n" + text + "|1234567\n");
            }
        }
    }

    @Test
    void aDoubledQuoteUnderAnEscapeIsNotCalledUndoubled() {
        assertFails(Csv.parse("a,b\n1,\"x\"\"y\"\n").escape('\\'), "line 2", "not escaped", "leave out escape(");
    }

    @Test
    void rowsOfSeparatorsAreSkippedWithANoticeUnlessKept() {
        String text = "sku,qty\nA1,4\n , \n\nB2,5\n,\n";

        assertReads(text, STOCK, "line 3. To keep them as rows of nulls, use keepEmptyRows(");
        assertReads(
                Csv.parse(text).keepEmptyRows(), "sku:string|qty:int64\nA1|4\nnull|null\nnull|null\nB2|5\nnull|null\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void inOneColumnABlankLineBeforeTheLastValueIsNull(String end) {
        String blanks = end.repeat(40);

        assertReads(
                "v" + end + end + "1" + blanks + "2" + blanks + " " + end,
                "v:int64\nnull\n1\n" + "null\n".repeat(39) + "2\n");
    }

    @Test
    void quotesProtectSeparatorsLineBreaksAndSpaces() {
        assertColumn(
                column(",", "\"a,b\"", "\"up\r\ndown\n7,x\"", "\" b \"", "\"say \"\"hi\"\"\"", "\"\"\"\"", "\"\"", ""),
                "string: a,b | up\r\ndown\n7,x |  b  | say \"hi\" | \" |  | null");
    }

    @Test
    void aQuoteIsSpecialOnlyAtTheStartOfAField() {
        assertColumn(
                column(",", "3\" pipe", "5'11\"", "a \"b\" c", "\"Big\" Jim", "x\"\"y", "#hash"),
                "string: 3\" pipe | 5'11\" | a \"b\" c | \"Big\" Jim | x\"\"y | #hash");
    }

    @Test
    void brokenQuotesAreErrorsAtTheLineWhereTheRecordStarts() {
        assertFails("k,note\n1,\"two\nlines\"\n2,\"open\n3,fine\n", "text, line 4", "quote is never closed");
        assertFails("k,note\n1,\"open\n2,\"fine\"\n3,fine\n", "line 2", "quote is never closed");
        assertFails("k,note\n1,\"say \"hi\" now\"\n", "line 2", "not doubled", "escape(");
        assertFails("k,note\n1,\"a \\\"b, c\"\n", "line 2", "escape(");
        assertFails("\"k,note\n1,2\n", "line 1", "quote");
    }

    @Test
    void raggedRowsAreErrorsThatSayWhatToDo() {
        assertFails("a,b,c\r\n1,2,3\r\n\r\n4,5\r\n", "line 4", "2 fields", "header has 3", "badRows(", "skip(N)");
        assertFails("a,b\n" + "1,2\n".repeat(500) + "3,4,5\n", "line 502", "3 fields");
    }

    @Test
    void spacesCanBeKept() {
        assertColumn(column(",", " a ", " \"b\"", " ").keepSpaces(), "string:  a  |  \"b\" |  ");
    }

    @Test
    void otherQuotesOrNoneCanBeNamed() {
        assertColumn(column(",", "'a,''b'", "\"c").quote('\''), "string: a,'b | \"c");
        assertColumn(column("\t", "\"a", "\"b\"").noQuotes(), "string: \"a | \"b\"");
    }

    @Test
    void anEscapeProtectsTheNextSpecialCharacter() {
        assertColumn(
                column(",", "\"a \\\"b\\\", c\"", "d\\,e", "\"f\\\\\"", "C:\\dir", "g\\\nh", "\\\"i\\\"", "\"\"", "")
                        .escape('\\'),
                "string: a \"b\", c | d,e | f\\ | C:\\dir | g\nh | \"i\" |  | null");
        assertColumn(column("\t", "1", "\\N").escape('\\').noQuotes(), "int64: 1 | null");
    }

    @Test
    void commentLinesAreSkippedButCounted() {
        String text = "# it's \"open\nsku,qty\n#A0,3\nA1,4\n# a,b,c\nB2,5\n";

        assertReads(Csv.parse(text).comment('#'), STOCK);
        assertFails(Csv.parse(text + "C3\n").comment('#'), "line 7");
        assertColumn(column(",", "\"a\n#b\"", "c#d", "\u001b[1m").comment('#'), "string: a\n#b | c#d | \u001b[1m");
    }

    @ParameterizedTest
    @ValueSource(strings = {"::", "||", ", ", "§", " ", "~|~"})
    void anySeparatorCanBeNamed(String separator) {
        assertColumn(
                column(separator, "\"a" + separator + "\"\"b\"", "c\"d", "", "\"\"")
                        .delimiter(separator),
                "string: a" + separator + "\"b | c\"d | null | ");
    }

    @Test
    void aByteOrderMarkOrAnOptionNamesTheEncoding() {
        String text = "k\tv\r\né€\t1\r\n";
        String table = "k:string|v:int64\né€|1\n";
        for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
            assertReads(Reads.bytes(("\uFEFF" + text).getBytes(charset)).encoding(ISO_8859_1), table);
        }
        for (Charset charset : List.of(Charset.forName("windows-1252"), UTF_16LE)) {
            assertReads(Reads.bytes(text.getBytes(charset)).encoding(charset), table);
        }
    }

    @Test
    void invalidBytesNameTheLineAndTheOption() {
        byte[] latin = ("k,v\n" + "a,1\n".repeat(5000) + "\"b\né\",2\n").getBytes(ISO_8859_1);
        byte[] unmapped = "k,v\na,1\n\u0081,2\n".getBytes(ISO_8859_1);

        assertFails(Reads.bytes(latin), "line 5002", "encoding(");
        assertFails(Reads.bytes("é,v\n".getBytes(ISO_8859_1)), "line 1", "encoding(");
        assertFails(Reads.bytes(unmapped).encoding(Charset.forName("windows-1252")), "line 3", "windows-1252");
        assertFails(Reads.bytes("k,v\na,1\n".getBytes(UTF_16LE)), "line 1", "encoding(UTF-16LE)");
    }

    @Test
    void linesCanBeSkippedAtBothEnds() {
        String text = "a \"title\nsku,qty\nA1,4\nB2,5\n\nTotal,9\r\n,\n\"End\n\n";

        assertReads(Csv.parse(text).skip(1).skipFooter(2), STOCK);
        assertReads(Csv.parse("x\r\n".repeat(40_000) + "sku,qty\nA1,4\nB2,5").skip(40_000), STOCK);
    }

    @Test
    void aTotalThatIsNoSumGetsANotice() {
        assertReads("sku,qty\nA1,4\nTOTAL:,5\n\n", "sku:string|qty:int64\nA1|4\nTOTAL:|5\n", "skipFooter(");
        assertReads("sku,qty\nTotal,4\nA1,4\n", "sku:string|qty:int64\nTotal|4\nA1|4\n");
    }

    @Test
    void eachRowCanSayWhereItCameFrom() {
        assertReads(
                Csv.parse("a,b\n1,\"x\ny\"\n\n2,z\n3,\n").sourceColumn("file").lineColumn("line"),
                "a:int64|b:string|file:string|line:int64\n1|x\ny|text|2\n2|z|text|5\n3|null|text|6\n");
    }
}

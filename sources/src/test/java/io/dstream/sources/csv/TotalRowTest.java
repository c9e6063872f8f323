package io.dstream.sources.csv;

import static io.dstream.sources.csv.Reads.assertReads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.dstream.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TotalRowTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "k,n\na,1\nb,2\nTotal,3\n",
                "k,n\r\na,1\r\nb,2\r\nGRAND TOTAL:,3\r\n,\r\n\r\n\032",
                "k,n\n2026-01-01,0.1\n2026-01-02,0.2\nTotal,0.3",
                "k;n\na;1.200,50\nb;2,25\nSumme;1.202,75\n",
                "k,n\na,\"$1,200.50\"\nb,$2.25\nTotal sales,\"$1,202.75\"\n",
                "\"k\",\"n\"\n\"a\",1\n\"b\",2\n\"Total\",3\n",
                "id,k,n,mean\n1,a,5,10\n2,b,NA,20\n,Total,5,15\n",
                "a,1\nb,2\nTotal,3\n",
                "k;n\na;1\nb;2\nInsgesamt;3\n",
                "k;n\na;1\nb;2\nИтого:;3\n",
                "k,n\na,1\nb,2\n合計,3\n",
                "k      n\na      1\nb      2\nTotal  3\n"
            })
    void aLastRowOfSumsIsSkippedUnlessKept(String text) {
        Reads.Result result = Reads.read(Csv.parse(text));

        assertEquals(Reads.read(Csv.parse(text).skipFooter(1)).table(), result.table());
        assertThat(result.table()).hasLineCount(3);
        assertThat(result.notices()).anySatisfy(notice -> assertThat(notice).contains("sum of the others"));
        assertThat(Reads.read(Csv.parse(text).keepAllRows()).table()).hasLineCount(4);
        assertThat(Reads.read(Csv.parse(text).skipFooter(0)).table()).hasLineCount(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k,n\na,1\nb,2\nTotal,4\n",
                "k,n\na,1000000000\nb,2\nTotal,1000000003\n",
                "k,n,m\na,1,10\nb,2,20\nTotal,3,99\n",
                "k,n\na,0\nb,0\nTotal,0\n",
                "k,n\na,x\nb,y\nTotal,z\n",
                "k,n\na,1\nb,2\n\"Total\",3\n",
                "k,n\nF,1\nTotal,1\nM,2\nTotal,4\n",
                "k,n\nF,1\nTotal,1\nTotal,1\n",
                "k,n\nTotal,3\n"
            })
    void anyOtherTotalIsDataWithANotice(String text) {
        Reads.Result result = Reads.read(Csv.parse(text));

        assertEquals(Reads.read(Csv.parse(text).keepAllRows()).table(), result.table());
        assertThat(result.notices()).anySatisfy(notice -> assertThat(notice).contains("skipFooter(1)"));
    }

    @Test
    void aRowAmongOtherTotalsIsData() {
        assertReads("k,n\nTotal a,1\nTotal b,2\nTotal c,3\n", "k:string|n:int64\nTotal a|1\nTotal b|2\nTotal c|3\n");
    }

    @Test
    void aLineInsideQuotesIsNoTotal() {
        assertReads(
                "k,n,t\na,3,x\nb,0,\"y\nTotal,3,\"\n",
                "k:string|n:int64|t:string\na|3|x\nb|0|y\nTotal,3,\n",
                "noQuotes()");
    }

    @Test
    void aTotalFarDownIsSkippedWhateverIsRead() {
        Csv csv = Csv.parse("day,k,n\n" + "2026-01-01,a,2.5\n".repeat(100_000) + "Total,,250000\n");
        for (int threads : new int[] {1, 4}) {
            Reads.Result result = new Reads.Way(1 << 16, 1 << 17, threads, false).read(csv, Settings.defaults(), "day");

            assertEquals("day:date\n" + "2026-01-01\n".repeat(100_000), result.table());
            assertThat(result.notices()).singleElement().asString().contains("line 100002", "Total,,250000");
        }
    }
}

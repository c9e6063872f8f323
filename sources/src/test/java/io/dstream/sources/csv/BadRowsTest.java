package io.dstream.sources.csv;

import static io.dstream.sources.csv.Reads.assertFails;
import static io.dstream.sources.csv.Reads.assertReads;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.internal.exec.Driver;
import io.dstream.sources.internal.staging.StagedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BadRowsTest {
    private static final String MESSY = "a,b\n1,10\n2\n3,30,x\n4,\"open\n5,\"50\"\nsix,junk\n7,70\n8,\"never";
    private static final String GOOD_ROWS = "a:int64|b:int64\n1|10\n5|50\n7|70\n";

    @TempDir
    Path folder;

    @Test
    void skippedRowsAreCountedAndDoNotAffectTypes() {
        BadRows policy = BadRows.skip();

        assertReads(
                Csv.parse(MESSY).type("a", Type.INT64).badRows(policy),
                GOOD_ROWS,
                "5 bad rows skipped. The first is at text, line 3.");
        assertThat(policy.count()).isEqualTo(5);
    }

    @Test
    void whichRowsAreBadDoesNotDependOnTheColumnsRead() {
        Csv csv = Csv.parse(MESSY).type("a", Type.INT64).badRows(BadRows.skip());

        assertThat(Reads.read(csv, "b").table()).isEqualTo("b:int64\n10\n50\n70\n");
    }

    @Test
    void divertedRowsAreKeptAsTheyWere() {
        Path bad = folder.resolve("bad.csv");

        assertReads(
                Csv.parse(MESSY).type("a", Type.INT64).badRows(BadRows.divertTo(bad)),
                GOOD_ROWS,
                "5 bad rows set aside");
        assertThat(bad).hasContent("a,b\n2\n3,30,x\n4,\"open\nsix,junk\n8,\"never\n");
        assertThat(folder.toFile().list()).containsExactly("bad.csv");
    }

    @Test
    void aCleanFileReplacesNothingAndSaysThatOldBadRowsAreStale() throws IOException {
        Path bad = Files.writeString(folder.resolve("bad.csv"), "old\n");
        Path fresh = folder.resolve("fresh.csv");

        assertReads(Csv.parse("a\n1\n").badRows(BadRows.divertTo(bad)), "a:int64\n1\n", "not from this run");
        assertReads(Csv.parse("a\n1\n").badRows(BadRows.divertTo(fresh)), "a:int64\n1\n");
        assertReads(Csv.parse("a\n1\n").badRows(BadRows.divertTo(fresh)), "a:int64\n1\n");

        assertThat(bad).hasContent("old\n");
        assertThat(fresh).hasContent("a\n");
    }

    @Test
    void badRowsNeverReplaceTheInput() throws IOException {
        Path input = Files.writeString(folder.resolve("in.csv"), MESSY);

        assertFails(Csv.read(input).badRows(BadRows.divertTo(folder.resolve("./in.csv"))), "would replace the input");
        assertThat(input).hasContent(MESSY);
    }

    @Test
    void badRowsAndAnotherOutputNeverShareAFile() throws IOException {
        Path both = folder.resolve("out.csv");
        try (StagedFile output = new StagedFile(both)) {
            assertFails(Csv.parse(MESSY).badRows(BadRows.divertTo(folder.resolve("./out.csv"))), "another output");
            output.commit();
        }

        assertThat(both).isEmptyFile();
    }

    @Test
    void aCountOfOnlyTheFirstRowsSaysSo() {
        List<String> notices = new ArrayList<>();
        Csv csv = Csv.parse("a,b\n1,2\n3\n" + "4,5\n".repeat(1000))
                .badRows(BadRows.skip())
                .blockSize(64);

        Driver.run(Settings.defaults().withNotices(notices::add), run -> {
            try (Dstream rows = csv.scan(Request.all(csv, run))) {
                return rows.next();
            }
        });

        assertThat(notices).singleElement().asString().contains("1 bad row", "there may be more");
    }

    @Test
    void paddingFillsShortRowsAndMisfitsButDropsNothing() {
        BadRows policy = BadRows.pad();

        assertReads(
                Csv.parse("a,b\n1,10\n2\nx,30\ny\n").type("a", Type.INT64).badRows(policy),
                "a:int64|b:int64\n1|10\n2|null\nnull|30\nnull|null\n",
                "3 bad rows padded");
        assertThat(policy.count()).isEqualTo(3);
        assertFails(Csv.parse("a,b\n1,10\n3,30,x\n").badRows(policy), "line 3", "3 fields");
    }
}

package io.dstream.cli.models;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FeatureCommandsTest extends InFolder {
    private String saved;

    @BeforeEach
    void writeTable() {
        shell.write("a.csv", "c,x\nb,1\na,\nb,3\n");
        saved = shell.path("saved").toString();
    }

    @Test
    void aPipeIsFittedAndThenPassedOn() {
        String line = "read - --type c=string --type x=int64 then encode --fit x=standardize";

        assertThat(shell.run(line, "c,x\nb,1\na,2\nb,3\n").out()).isEqualTo("c,x\nb,-1.0\na,0.0\nb,1.0\n");
        assertThat(shell.run(line + ",c=label", "c,x\nb,1\na,2\nb,3\n").out()).isEqualTo("c,x\n1,-1.0\n0,0.0\n1,1.0\n");
    }

    @Test
    void severalSavedFilesApplyInTurn() {
        String result = "c,x\nb,-1.0\na,0.0\nb,1.0\n";

        assertPrints(
                "read a.csv then encode --fit x=impute --save " + saved + "1 then encode --fit x=standardize --save "
                        + saved + "2",
                result);
        assertPrints("read a.csv then encode --load " + saved + "1 --load " + saved + "2", result);
    }

    @Test
    void nothingIsSavedUnlessTheRunStarts() {
        String line = "read a.csv then encode --fit c=one-hot --save " + saved;

        assertThat(shell.run("--explain " + line).out()).contains("encode c=one-hot", "c[a] int8");
        assertFails(line + " then select nothing", "No column");
        assertThat(shell.path("saved")).doesNotExist();
    }

    @Test
    void theNoticesOfTheInputComeOnceInAllPasses() {
        shell.write("b.csv", "c,x\nb,1\n,\na,2\n");

        assertThat(shell.run("read b.csv then encode --fit c=label --fit x=impute")
                        .err())
                .hasLineCount(1);
    }

    @Test
    void describeDrawsHistogramsOnlyStraightOntoATerminal() {
        assertThat(shell.onTerminal("read a.csv then describe", 80)).contains("█·█");
        assertThat(shell.onTerminal("read a.csv then describe then write -", 80))
                .startsWith("name,type,count,");
        assertThat(shell.run("read a.csv then describe").out()).startsWith("name,type,count,");
    }

    @Test
    void aHistogramGivesWayToTheRangeUnlessItWasAskedFor() {
        String line = "read a.csv then select 'x / 7 as flipper_length_mm' then describe";

        assertThat(shell.onTerminal(line, 80)).contains("  max\n", "no room for histogram, ");
        assertThat(shell.onTerminal(line, 100)).containsPattern("max +histogram");
        assertThat(shell.onTerminal(line + " --histograms", 80)).containsPattern("type +histogram");
    }

    @Test
    void misuseSaysWhatToType() {
        assertFails("read a.csv then encode", "--fit COL=KIND");
        assertFails("read a.csv then encode --fit c=onehot", "Did you mean \"one-hot\"?");
        assertFails("read a.csv then encode --fit c=target-mean", "--target COL");
        assertFails("read a.csv then encode --load a.csv --fit c=label", "takes no --fit");
        assertFails("read a.csv then encode --load a.csv", "a.csv, line 1: not valid JSON");
        assertFails("read a.csv then pairs x c --kind ration", "Did you mean \"ratio\"?");
        assertFails("read a.csv then poly x --degree 1", "from 2 to 20");
    }
}

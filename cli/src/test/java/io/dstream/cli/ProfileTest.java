package io.dstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import io.dstream.cli.fixture.Shell;
import org.junit.jupiter.api.Test;

class ProfileTest extends InFolder {
    @Test
    void eachStepReportsItsRowsOnceEvenIfTheRunStartedOver() {
        shell.write("a.csv", "k,v\n" + "1,3\n1,\n2,0\n".repeat(100_000) + "2,2.5\n");

        Shell.Result result = shell.run(
                "--profile read a.csv then drop-na v then filter 'v > 0' then segment k then diff-chunk v then count");

        assertThat(result.out()).isEqualTo("rows\n99999\n");
        assertThat(result.err()
                        .replaceAll("( +\\d+\\.\\d{3}){2} +-  ", " ")
                        .replaceAll("\\d+\\.\\d{3} s", "N s")
                        .lines()
                        .map(String::strip)
                        .skip(1))
                .containsExactly(
                        "300,001 read a.csv",
                        "100,001 drop-na v then filter v > 0",
                        "100,001 segment k",
                        "99,999 diff-chunk v of order 1",
                        "1 count",
                        "planning, output and all else",
                        "Processor time: N s, of which N s is serial.");
    }
}

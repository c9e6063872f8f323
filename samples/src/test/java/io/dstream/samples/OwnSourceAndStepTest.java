package io.dstream.samples;

import static io.dstream.testing.TableAssertions.assertRows;

import io.dstream.DataFrame;
import io.dstream.Source;
import io.dstream.testing.Contract;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import org.junit.jupiter.api.Test;

class OwnSourceAndStepTest {
    @Test
    void theProgramFindsTheNewHighs() {
        // 3 goes by 10, 5 and 16; 7 by 22, 11, 34, 17 and 52; 15 by 46, 23, 70, 35, 106, 53 and 160.
        assertRows(OwnSourceAndStep.newHighs(20), "peak,start\n1,1\n2,2\n16,3\n52,7\n160,15\n");
    }

    @Test
    void theSourceKeepsTheContract() {
        Contract.checkSource(Source.of(new CollatzSequences(4)));
    }

    @EveryMode
    void theStepKeepsTheContractInEveryMode(Mode mode) {
        DataFrame input =
                DataFrame.builder().add("x", new long[] {-2, 5, 3, 8, 1}).build();

        assertRows(mode.from(input).then(new RunningMaximum("x")), "x,highest\n-2,-2\n5,5\n3,5\n8,8\n1,8\n");
        Contract.checkStep(mode, input, rows -> rows.then(new RunningMaximum("x")));
    }
}

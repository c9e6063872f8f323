package io.dstream.samples;

import static io.dstream.testing.TableAssertions.assertRows;

import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;

class OwnFunctionsTest {
    @EveryMode
    void eachTripGetsItsStoppingDistanceAndItsDrops(Mode mode) {
        String readings = "trip,speed\n1,0\n1,40\n1,25\n1,\n1,10\n1,60\n2,20\n2,30\n";

        // From 60, a car needs 60 + 60 * 60 / 20 feet. The first trip falls from 40 to 10, and by 15 at once.
        assertRows(
                OwnFunctions.summary(mode.csv(readings)),
                "trip,feet,slowing,braking\n1,240.0,30.0,15.0\n2,75.0,0.0,0.0\n");
    }
}

package io.dstream.stats.encode;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;

class ImputeIntegersTest {
    @EveryMode
    void noIntegerIsRounded(Mode mode) {
        Encoders mean = Encoding.of("k", Encoder.parse("impute"))
                .fit(mode.csv("k\n1\n2\n"))
                .encoders();

        assertRows(mode.csv("k,n\n3,1\n,2\n").then(mean), "k,n\n3.0,1\n1.5,2\n");
        assertThatThrownBy(mode.csv("k\n3\n9007199254740993\n").then(mean)::memCopy)
                .hasMessageContainingAll("row 2", "9007199254740993 is not a float64");
    }
}

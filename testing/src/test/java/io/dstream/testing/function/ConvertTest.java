package io.dstream.testing.function;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.Type;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.math.BigInteger;
import java.util.Map;

class ConvertTest {
    @EveryMode
    void everyIntegerTypeTakesItsLimitsAndRefusesWhatLiesBeyond(Mode mode) {
        for (Typed typed : Typed.all()) {
            if (typed.type().isInteger()) {
                Map<String, Type> target = Map.of("v", typed.type());
                String below = new BigInteger(typed.low().toString())
                        .subtract(BigInteger.ONE)
                        .toString();
                String above = new BigInteger(typed.high().toString())
                        .add(BigInteger.ONE)
                        .toString();
                Pipeline rows =
                        mode.csv("v\n" + typed.low() + "\n" + typed.high() + "\n" + above + "\n" + below + "\n");

                assertThat(Typed.valuesOf(rows.convertOrNull(target), "v")).isEqualTo(typed.values("LH--"));
                assertThatThrownBy(rows.convert(target)::memCopy)
                        .isInstanceOf(DataException.class)
                        .hasMessageContainingAll(
                                "row 3", "\"v\"", above, typed.type().name());
            }
        }
    }

    @EveryMode
    void aFloatBecomesAnIntegerOnlyIfItIsOne(Mode mode) {
        Pipeline rows = mode.csv("k,v\n1,2.0\n2,\n3,2.5\n4,NaN\n5,3e10\n");

        assertRows(rows.convertOrNull(Map.of("v", Type.INT32)), "k,v\n1,2\n2,\n3,\n4,\n5,\n");
        assertThatThrownBy(rows.convert(Map.of("v", Type.INT32))::memCopy).hasMessageContainingAll("row 3", "2.5");
    }

    @EveryMode
    void convertingToAFloatRounds(Mode mode) {
        Pipeline rows = mode.from(Typed.column(Type.INT64, (1L << 24) + 1, (1L << 53) + 1));

        assertThat(Typed.valuesOf(rows.convert(Map.of("v", Type.FLOAT32)), "v")).containsExactly(0x1p24, 0x1p53);
        assertThat(Typed.valuesOf(rows.convert(Map.of("v", Type.FLOAT64)), "v")).containsExactly(0x1p24 + 1, 0x1p53);
    }

    @EveryMode
    void everyTypeComesBackFromText(Mode mode) {
        for (Typed typed : Typed.all()) {
            Pipeline rows = mode.from(typed.frame("L-MH"))
                    .convert(Map.of("v", Type.STRING))
                    .convert(Map.of("v", typed.type()));

            assertThat(Typed.valuesOf(rows, "v")).isEqualTo(typed.values("L-MH"));
        }
    }

    @EveryMode
    void theFirstBadRowIsReportedWhicheverColumnItIsIn(Mode mode) {
        Pipeline rows = mode.csv("a,b\n1,1\n2,300\n400,3\n").convert(Map.of("a", Type.UINT8, "b", Type.UINT8));

        assertThatThrownBy(rows::memCopy).hasMessageContainingAll("row 2", "\"b\"", "300");
    }
}

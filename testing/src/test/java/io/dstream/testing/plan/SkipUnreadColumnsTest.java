package io.dstream.testing.plan;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.plan.Plans.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.TypeException;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import org.junit.jupiter.api.Test;

class SkipUnreadColumnsTest {
    private final Pipeline rows = table("rows", "a,b,f\n1,9223372036854775807,0.5\n");

    @Test
    void aColumnThatNothingReadsIsNotComputed() {
        Pipeline some = rows.mutate("g = f * 2", "h = g + 1", "i = a / 2");

        assertThat(some.select("i").explain()).contains("reads: a\n");
        assertRows(some.select("h"), "h\n2.0\n");
    }

    @Test
    void oneThatCanFailStillDoes() {
        assertThatThrownBy(rows.mutate("c = b", "d = c + 1").select("a")::memCopy)
                .isInstanceOf(DataException.class);
    }

    @EveryMode
    void aWrongGuessAtTheTypeOfItsArgumentIsStillFound(Mode mode) {
        Pipeline late = mode.csv("k,v\n" + "1,1\n".repeat(20) + "9,many\n");

        assertThatThrownBy(late.mutate("half = v / 2").select("k")::memCopy).isInstanceOf(TypeException.class);
    }
}

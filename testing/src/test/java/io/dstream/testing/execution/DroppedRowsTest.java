package io.dstream.testing.execution;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Type;
import io.dstream.testing.EveryMode;
import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.join.JoinOn;

/** Rows that a step leaves out are still counted and checked. */
class DroppedRowsTest {
    @EveryMode
    void ungroupCountsTheRowsWithNoElements(Mode mode) {
        Pipeline lists = mode.csv("id,xs\n1,\"[4,5]\"\n2,[]\n3,\n").convert("xs", Type.listOf(Type.INT64));

        assertRows(lists.ungroup(), "id,xs\n1,4\n1,5\n");
        assertThat(mode.notices()).contains("Of 3 rows, ungroup dropped 2 whose \"xs\" is empty or null.");
    }

    @EveryMode
    void aJoinExpectsAsMuchOfRightKeysThatCannotMatch(Mode mode) {
        for (JoinOn.How how : JoinOn.How.values()) {
            JoinOn once = JoinOn.keys("k").how(how).expect(JoinOn.Expect.MANY_TO_ONE);

            assertThatThrownBy(mode.csv("k\n1\n").join(mode.csv("k\n1\n1.5\n1.5\n"), once)::memCopy)
                    .hasMessageContaining("row 3 repeats k = \"1.5\"");
        }
    }
}

package io.dstream.testing.execution;

import static io.dstream.testing.TableAssertions.assertRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.step.Steps;
import io.dstream.transforms.window.Fill;
import java.util.Collections;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Sizes at which time or memory that grew with columns times steps would not pass. */
@Timeout(120)
class HugePlansTest {
    private static final Pipeline TABLE = Pipeline.from(Csv.parse("id,c0\n1,10\n2,\n"));

    private static String[] numbered(int count, IntFunction<String> text) {
        return IntStream.rangeClosed(1, count).mapToObj(text).toArray(String[]::new);
    }

    @Test
    void tensOfThousandsOfColumnsAreComputedAndFilled() {
        Pipeline wide = TABLE.mutate(numbered(30_000, index -> "c" + index + " = C" + (index - 1) + " + 1"));
        String[] all = numbered(30_000, index -> "c" + index);

        assertRows(wide.fillNA(Fill.value(7), all).select("c1", "c30000"), "c1,c30000\n11,30010\n7,7\n");
        assertRows(wide.fillNA(Fill.forward(), all).select("c1", "c30000"), "c1,c30000\n11,30010\n11,30010\n");
    }

    @Test
    void thousandsOfRowStepsTakeNoStack() {
        Pipeline chain = TABLE.sort("id");
        for (int index = 0; index < 3000; index++) {
            chain = chain.mutate("next = id + 1")
                    .drop("id")
                    .rename("next", "id")
                    .filter("id > 0");
        }

        assertRows(chain, "c0,id\n10,3001\n,3002\n");
    }

    @Test
    void addingAStepCopiesNoneOfThoseBefore() {
        Steps many = new Steps(
                Collections.nCopies(500_000, TABLE.head(5).steps().list().get(0)));

        assertThat(TABLE.then(many).steps()).isEqualTo(many);
    }

    @Test
    void aPlanThatCannotFitIsRefusedByName() {
        Pipeline deep = TABLE;
        for (int index = 0; index < 5001; index++) {
            deep = deep.head(5);
        }
        String[] names = numbered(200_000, index -> "c0");

        assertThatThrownBy(deep::memCopy).hasMessageContaining("5001 stages, and the limit is 5000");
        assertThatThrownBy(TABLE.lagChunk(String.join(",", names), 1000)::memCopy)
                .hasMessageContaining("too many steps and columns");
    }
}

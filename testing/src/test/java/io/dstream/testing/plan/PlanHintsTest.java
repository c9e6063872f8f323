package io.dstream.testing.plan;

import static io.dstream.testing.plan.Plans.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.operator.hint.HintedStep;
import io.dstream.transforms.internal.operator.hint.PlanHints;
import io.dstream.transforms.step.Stage;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlanHintsTest {
    private final Pipeline rows = table("rows", "a,b,c\n1,2,3\n4,5,6\n7,8,9\n");

    /** Returns what the plan would tell a step after some others. */
    private static PlanHints hintsAfter(Pipeline pipeline) {
        List<PlanHints> heard = new ArrayList<>();
        pipeline.then(new Listener(heard)).explain();
        return heard.get(0);
    }

    @SuppressWarnings("serial")
    private record Listener(List<PlanHints> heard) implements HintedStep {
        @Override
        public Stage plan(Schema input) {
            return Stage.of(input, stream -> stream);
        }

        @Override
        public Stage plan(Schema input, Run run, PlanHints hints) {
            heard.add(hints);
            return plan(input);
        }
    }

    @Test
    void theLeadingKeysOfASortAreAdjacentInAnyOrderWhereverTheyMove() {
        PlanHints hints = hintsAfter(rows.sort("a:desc", "b", "c").select("c", "b", "a"));

        assertThat(hints.areAdjacent(new int[] {2})).isTrue();
        assertThat(hints.areAdjacent(new int[] {1, 2})).isTrue();
        assertThat(hints.areAdjacent(new int[] {1})).isFalse();
        assertThat(hints.areAdjacent(new int[] {0, 2})).isFalse();
    }

    @Test
    void aStepThatCanFailEndsTheKnownOrder() {
        assertThat(hintsAfter(rows.sort("a").mutate("d = b / 2")).areAdjacent(new int[] {0}))
                .isTrue();
        assertThat(hintsAfter(rows.sort("a").mutate("d = b * c")).areAdjacent(new int[] {0}))
                .isFalse();
    }

    @Test
    void estimatesFollowTheSourcesAndTheSteps() {
        assertThat(hintsAfter(rows.stack(rows)).estimatedRows(PlanHints.LEFT)).isEqualTo(6);
        assertThat(hintsAfter(rows.aggregate("n = count()")).estimatedRows(PlanHints.LEFT))
                .isEqualTo(1);
        assertThat(hintsAfter(rows.filter("a = 1")).isReduced(PlanHints.LEFT)).isTrue();
        assertThat(hintsAfter(rows.cache()).estimatedRows(PlanHints.LEFT)).isEqualTo(Source.UNKNOWN_ROWS);
    }

    @Test
    void userCodeIsFoundInOtherTablesToo() {
        assertThat(hintsAfter(rows.stack(rows)).runsUserCode(PlanHints.LEFT)).isFalse();
        assertThat(hintsAfter(rows.stack(rows.filter((chunk, kept) -> {}))).runsUserCode(PlanHints.LEFT))
                .isTrue();
    }
}

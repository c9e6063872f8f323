package io.dstream.testing.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.testing.Mode;
import io.dstream.transforms.Pipeline;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random chains of joins, filters, sorts and groups give the same rows, or the same error, with rewrites on and off. */
class RewritesOnAndOffTest {
    private static final int FIRST_SEED = Integer.getInteger("dstream.rewrites.seed", 0);
    private static final int CHAINS = Integer.getInteger("dstream.rewrites.count", 600);

    static IntStream batches() {
        return IntStream.range(0, 4);
    }

    @ParameterizedTest
    @MethodSource("batches")
    void rewritesChangeNothing(int batch) {
        int rewritten = 0;
        for (int seed = FIRST_SEED + batch; seed < FIRST_SEED + CHAINS; seed += 4) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            List<Mode> modes = Mode.all();
            Mode mode = modes.get(random.nextInt(3) == 0 ? random.nextInt(modes.size()) : 0);
            Pipeline chain = new RandomJoinChain(random, mode).chain(2 + random.nextInt(6), 2);
            Pipeline on = chain.with(mode.settings().withPushdown(true));
            Pipeline off = Plans.asWritten(on);
            String plan = Plans.steps(on);

            assertThat(Plans.outcome(on))
                    .as("seed %d, %s%n%s%nas written:%n%s", seed, mode, plan, Plans.steps(off))
                    .isEqualTo(Plans.outcome(off));
            rewritten += plan.equals(Plans.steps(off)) ? 0 : 1;
        }
        assertThat(rewritten).isGreaterThan(CHAINS / 8);
    }
}

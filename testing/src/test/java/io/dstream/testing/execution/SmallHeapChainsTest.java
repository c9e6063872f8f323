package io.dstream.testing.execution;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Settings;
import io.dstream.testing.fixture.ChildJvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** For more chains, set {@code dstream.chains.seed} and {@code dstream.chains.count}. */
class SmallHeapChainsTest {
    private static final int FIRST = Integer.getInteger("dstream.chains.seed", 0);
    private static final int END = FIRST + Integer.getInteger("dstream.chains.count", RandomChain.Kind.values().length);
    private static final long CELLS_OF_WORK = Long.getLong("dstream.chains.work", 3_000_000);

    @TempDir
    Path folder;

    @Test
    @Timeout(3600)
    void wideAndLongChainsGiveTheSameRowsInASmallHeap() throws Exception {
        List<String> expected = outcomesInAmpleMemory(FIRST, END);

        assertThat(outcomesInHeap("48m", FIRST, END, 2)).containsExactlyElementsOf(expected);
        assertThat(outcomesInHeap("48m", FIRST, END, 16)).containsExactlyElementsOf(expected);
    }

    /** The first chain takes the most. It has thousands of aggregates, over a hundred of which count distinct values. */
    @Test
    void widestChainHasRoomToSpare() throws Exception {
        List<String> expected = outcomesInAmpleMemory(0, 1);

        assertThat(outcomesInHeap("40m", 0, 1, 2)).containsExactlyElementsOf(expected);
    }

    private List<String> outcomesInAmpleMemory(int first, int end) throws IOException {
        List<String> expected = new ArrayList<>();
        for (int seed = first; seed < end; seed++) {
            RandomChain chain = new RandomChain(seed, CELLS_OF_WORK, Files.createDirectory(folder.resolve("" + seed)));
            chain.writeTable();
            // Without pushdown, no steps are merged or run on workers.
            Settings ample =
                    Settings.defaults().withThreads(1).withMemory(1L << 30).withPushdown(false);
            expected.add(SmallHeapChains.outcome(chain, ample));
        }
        assertThat(expected).noneMatch(outcome -> outcome.contains("fails") || outcome.contains(" 0 rows"));
        return expected;
    }

    private List<String> outcomesInHeap(String heap, int first, int end, int threads)
            throws IOException, InterruptedException {
        Path outcomes = folder.resolve("outcomes");
        Path log = folder.resolve("log");
        Process process = ChildJvm.of(
                        List.of("-Xmx" + heap), SmallHeapChains.class, folder, first, end, CELLS_OF_WORK, threads)
                .redirectOutput(outcomes.toFile())
                .redirectError(log.toFile())
                .start();
        try {
            int status = process.waitFor();

            assertThat(status).as(Files.readString(log)).isZero();
            return Files.readAllLines(outcomes);
        } finally {
            process.destroyForcibly();
        }
    }
}

package io.dstream.testing;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.UnixOperatingSystemMXBean;
import io.dstream.Dstream;
import io.dstream.Source;
import io.dstream.internal.exec.Workers;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;

/** The checks of the {@link Contract} that look at what a closed stream leaves behind. */
final class LeakChecks {
    /** Less than a worker idles before it ends by itself, or one that was never stopped would pass. */
    private static final long PATIENCE_MILLIS = 1500;

    /** The JVM itself opens a file now and then. A leak, repeated this often, stands out from that. */
    private static final int ROUNDS = 4;

    private LeakChecks() {}

    static void threads(Source source) {
        List<Thread> earlier = workers();
        closeAtEachStage(source);
        for (Thread worker : workers()) {
            if (!earlier.contains(worker)) {
                assertTrue(ends(worker), "a worker outlives close()");
            }
        }
    }

    private static List<Thread> workers() {
        Thread[] threads = new Thread[2 * Thread.activeCount() + 16];
        return Arrays.stream(threads, 0, Thread.enumerate(threads))
                .filter(thread -> thread.getName().startsWith(Workers.THREAD_NAME))
                .toList();
    }

    private static boolean ends(Thread thread) {
        try {
            thread.join(PATIENCE_MILLIS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
        return !thread.isAlive();
    }

    static void files(Source source) {
        if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system) {
            // The first use opens jars, and what the source keeps for good.
            closeAtEachStage(source);
            long before = system.getOpenFileDescriptorCount();
            for (int round = 0; round < ROUNDS; round++) {
                closeAtEachStage(source);
            }
            long leaked = system.getOpenFileDescriptorCount() - before;
            assertTrue(leaked < ROUNDS, leaked + " files stay open after close()");
        }
    }

    private static void closeAtEachStage(Source source) {
        for (int chunks : new int[] {0, 1, Integer.MAX_VALUE}) {
            Dstream cursor = source.open();
            try (cursor) {
                StreamChecks.advance(cursor, chunks);
                cursor.reset();
                StreamChecks.advance(cursor, chunks);
            }
            cursor.close();
        }
    }
}

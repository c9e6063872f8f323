package io.dstream.sources.internal.codec;

import java.io.IOException;
import java.util.concurrent.Semaphore;
import org.apache.commons.io.function.IORunnable;

/** Memory that workers take turns at, so that fewer of them work at once when it is short. */
public final class MemoryPermits {
    private static final int PERMIT_BYTES = 1 << 12;

    private final int total;
    private final Semaphore free;

    public MemoryPermits(long bytes) {
        total = (int) Math.min(bytes / PERMIT_BYTES + 1, Integer.MAX_VALUE);
        free = new Semaphore(total, true);
    }

    /** Does a task once its bytes are free. One that needs more than there are runs alone. It must wait for no other. */
    public void run(long bytes, IORunnable task) throws IOException {
        int permits = (int) Math.min(bytes / PERMIT_BYTES + 1, total);
        free.acquireUninterruptibly(permits);
        try {
            task.run();
        } finally {
            free.release(permits);
        }
    }
}

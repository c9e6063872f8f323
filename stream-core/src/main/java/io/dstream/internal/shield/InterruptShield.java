package io.dstream.internal.shield;

import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Does I/O where no interrupt reaches it. The JDK closes a channel, for all its users, if one of them is interrupted in a call. */
public final class InterruptShield {
    private InterruptShield() {}

    /** Some I/O with a result. */
    public interface Call<T> {
        T call() throws IOException;
    }

    /** Makes a call on a thread that nobody else knows, and waits for it. An interrupt meanwhile stays set. */
    public static <T> T call(Call<T> call) throws IOException {
        if (Thread.currentThread() instanceof ShieldThread) {
            return call.call();
        }
        FutureTask<T> task = new FutureTask<>(call::call);
        Thread thread = new ShieldThread(task);
        thread.start();
        boolean isInterrupted = false;
        try {
            while (true) {
                try {
                    thread.join();
                    return task.get();
                } catch (InterruptedException forLater) {
                    isInterrupted = true;
                }
            }
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            if (failure.getCause() instanceof RuntimeException unchecked) {
                throw unchecked;
            }
            throw failure.getCause() instanceof IOException checked ? checked : new IOException(failure);
        } finally {
            if (isInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private static final class ShieldThread extends Thread {
        ShieldThread(Runnable task) {
            super(task, "dstream-shield");
        }
    }
}

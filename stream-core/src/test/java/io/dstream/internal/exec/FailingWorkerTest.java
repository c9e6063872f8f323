package io.dstream.internal.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Settings;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FailingWorkerTest {
    static List<Throwable> failures() {
        return List.of(new IllegalStateException(), new OutOfMemoryError(), new IOException());
    }

    @ParameterizedTest
    @MethodSource("failures")
    void whatAWorkerThrowsReachesTheCallerAndCloseEndsIt(Throwable failure) {
        CompletableFuture<Thread> worker = new CompletableFuture<>();
        try (Workers workers = new Workers(2, new Profile(Settings.defaults()), OwnThreads::newThread)) {
            WorkerRing<Runnable> ring = new WorkerRing<>(workers, 1, () -> () -> {
                worker.complete(Thread.currentThread());
                throw Failures.rethrow(failure);
            });
            ring.submit();
            assertThat(worker.join().getName()).isEqualTo(Workers.THREAD_NAME);

            assertThatThrownBy(ring::take).isSameAs(failure);
        }
        assertThat(worker.join().isAlive()).isFalse();
    }

    @Test
    void anInterruptedWorkerFailsItsTaskAndDoesTheNext() {
        CompletableFuture<Thread> first = new CompletableFuture<>();
        CompletableFuture<Boolean> secondIsInterrupted = new CompletableFuture<>();
        try (Workers workers = new Workers(2, new Profile(Settings.defaults()), OwnThreads::newThread)) {
            WorkerRing<Runnable> ring = new WorkerRing<>(workers, 1, () -> () -> {
                if (first.complete(Thread.currentThread())) {
                    waitForEver();
                }
                secondIsInterrupted.complete(Thread.currentThread().isInterrupted());
            });
            ring.submit();
            first.join().interrupt();
            assertThatThrownBy(ring::take).hasCauseInstanceOf(InterruptedException.class);

            ring.submit();
            assertThat(secondIsInterrupted.join()).isFalse();
        }
    }

    private static void waitForEver() {
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(interrupted);
        }
    }

    @Test
    void aThreadThatCannotStartFailsTheCallerAndLeavesNothingToWaitFor() {
        OutOfMemoryError refusal = new OutOfMemoryError("unable to create native thread");
        AtomicInteger runs = new AtomicInteger();
        try (Workers workers = new Workers(2, new Profile(Settings.defaults()), work -> {
            throw refusal;
        })) {
            WorkerRing<Runnable> ring = new WorkerRing<>(workers, 1, () -> runs::incrementAndGet);
            assertThatThrownBy(ring::submit).isSameAs(refusal);

            ring.clear();
        }
        assertThat(runs).hasValue(0);
    }
}

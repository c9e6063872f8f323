package io.dstream.internal.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkerRingTest {
    private final AtomicInteger slotsMade = new AtomicInteger();
    private final AtomicInteger running = new AtomicInteger();

    private final class Square implements Runnable {
        int value;

        Square() {
            slotsMade.incrementAndGet();
        }

        @Override
        public void run() {
            running.incrementAndGet();
            LockSupport.parkNanos(Math.floorMod(value * 7, 5) * 100_000L);
            running.decrementAndGet();
            if (value < 0) {
                throw new IllegalArgumentException("negative " + value);
            }
            value *= value;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4})
    void resultsComeInOrderFromABoundedNumberOfSlots(int threads) {
        List<Integer> results = new ArrayList<>();
        try (Workers workers = new Workers(threads, new Profile(Settings.defaults()), OwnThreads::newThread)) {
            WorkerRing<Square> ring = new WorkerRing<>(workers, 5, Square::new);
            for (int value = 0; value < 200 || !ring.isEmpty(); ) {
                if (value < 200 && !ring.isFull()) {
                    submit(ring, value++);
                } else {
                    results.add(ring.take().value);
                }
            }
        }

        assertThat(results)
                .isEqualTo(IntStream.range(0, 200).mapToObj(n -> n * n).toList());
        assertThat(slotsMade).hasValue(5);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void failuresWaitTheirTurn(int threads) {
        try (Workers workers = new Workers(threads, new Profile(Settings.defaults()), OwnThreads::newThread)) {
            WorkerRing<Square> ring = new WorkerRing<>(workers, 3, Square::new);
            List.of(2, -3, -5).forEach(value -> submit(ring, value));

            assertThat(ring.take().value).isEqualTo(4);
            assertThatThrownBy(ring::take).hasMessage("negative -3");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void clearingLeavesNoWorkRunningAndTheRingUsable(int threads) {
        try (Workers workers = new Workers(threads, new Profile(Settings.defaults()), OwnThreads::newThread)) {
            WorkerRing<Square> ring = new WorkerRing<>(workers, 8, Square::new);
            for (int round = 0; round < 50; round++) {
                IntStream.range(-4, 4).forEach(value -> submit(ring, value));
                ring.clear();

                assertThat(running).hasValue(0);
                submit(ring, 9);
                assertThat(ring.take().value).isEqualTo(81);
            }
        }
    }

    private static void submit(WorkerRing<Square> ring, int value) {
        ring.vacant().value = value;
        ring.submit();
    }
}

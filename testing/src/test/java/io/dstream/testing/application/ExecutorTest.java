package io.dstream.testing.application;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.testing.fixture.FileFormat;
import io.dstream.testing.fixture.Numbered;
import io.dstream.testing.fixture.Traces;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExecutorTest {
    private static final DataFrame TABLE = Numbered.rows(30_000, 1).chunkSize(250);
    private static final Settings SETTINGS = Settings.defaults().withThreads(4).withMemory(4 << 20);
    private static final DataFrame EXPECTED = job(Pipeline.from(TABLE)).memCopy();

    @TempDir
    Path folder;

    private static Pipeline job(Pipeline table) {
        return HoldingJob.GROUP.on(HoldingJob.JOIN.on(table)).sort("v");
    }

    private DataFrame writeReadAndCompute(Executor executor) {
        Settings settings = SETTINGS.withExecutor(executor);
        Path own = folder.resolve(Thread.currentThread().getId() + "-" + System.nanoTime());
        assertThat(own.toFile().mkdir()).isTrue();
        Pipeline.from(TABLE).with(settings).into(FileFormat.PARQUET.sink(own));
        return job(Pipeline.from(FileFormat.PARQUET.source(own)).with(settings)).memCopy();
    }

    static List<Named<Executor>> unhelpful() {
        return List.of(
                Named.of("direct", Runnable::run), Named.of("dropping", task -> {}), Named.of("rejecting", task -> {
                    throw new RejectedExecutionException();
                }));
    }

    @ParameterizedTest
    @MethodSource("unhelpful")
    void theCallerDoesWhatAnExecutorDoesNot(Executor executor) {
        assertSameRows(writeReadAndCompute(executor), EXPECTED);
    }

    static List<Named<ExecutorService>> pools() {
        return List.of(
                Named.of("one thread", Executors.newSingleThreadExecutor()),
                Named.of("fork and join", new ForkJoinPool(2)),
                Named.of(
                        "bounded",
                        new ThreadPoolExecutor(
                                2,
                                2,
                                0,
                                TimeUnit.SECONDS,
                                new ArrayBlockingQueue<>(1),
                                new ThreadPoolExecutor.CallerRunsPolicy())));
    }

    @ParameterizedTest
    @MethodSource("pools")
    void runsMayFillThePoolThatTheyBorrowFrom(ExecutorService pool) throws Exception {
        try {
            Callable<DataFrame> run = () -> writeReadAndCompute(pool);
            for (Future<DataFrame> result : pool.invokeAll(Collections.nCopies(2, run))) {
                assertSameRows(result.get(), EXPECTED);
            }
        } finally {
            pool.shutdown();
        }
    }

    @Test
    void aRunAsksForNoMoreThanItsThreadsAndLateHelpersFindNothingToDo() {
        List<Runnable> waiting = new ArrayList<>();

        DataFrame result = job(Pipeline.from(TABLE).with(SETTINGS.withExecutor(waiting::add)))
                .memCopy();

        assertThat(waiting).hasSize(SETTINGS.threads() - 1).allSatisfy(Runnable::run);
        assertSameRows(result, EXPECTED);
    }

    @Test
    void anOpenStreamStartsNoThreadAndKeepsNone() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        AtomicInteger requests = new AtomicInteger();
        Traces traces = new Traces(folder);
        Settings settings = SETTINGS.withExecutor(task -> {
            requests.incrementAndGet();
            pool.execute(task);
        });

        try (Dstream rows = job(Pipeline.from(TABLE).with(settings)).open()) {
            assertThat(rows.next()).isTrue();

            assertThat(requests).hasPositiveValue();
            assertThat(traces.find()).isEmpty();
            assertThat(pool.submit(() -> "free").get()).isEqualTo("free");
        } finally {
            pool.shutdown();
        }
    }
}

package io.dstream.testing.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.Stress;
import io.dstream.testing.fixture.FileFormat;
import io.dstream.testing.fixture.Numbered;
import io.dstream.testing.fixture.Traces;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.apache.commons.io.FileUtils;

/** The program of {@link ManyPipelinesTest}: every kind of job on every format, with sources shared among threads. */
final class ManyPipelines {
    private static final int ROWS = 200;
    private static final int AT_ONCE = 8;
    private static final int KINDS = 7;
    private static final int ROUND = KINDS * FileFormat.values().length;
    private static final int WARM_UP = 2 * ROUND;
    private static final int JOBS = 1000;
    private static final long MEBIBYTE = 1 << 20;

    private final Path folder;
    private final Map<FileFormat, Pipeline> tables = new EnumMap<>(FileFormat.class);
    private final long sum;

    private ManyPipelines(Path folder) {
        this.folder = folder;
        DataFrame rows = Numbered.rows(ROWS, 1);
        sum = sumOf(rows);
        Settings settings =
                Settings.defaults().withThreads(3).withMemory(2 * MEBIBYTE).withTempDir(folder);
        for (FileFormat format : FileFormat.values()) {
            rows.into(format.sink(folder));
            tables.put(format, Pipeline.from(format.source(folder)).with(settings));
        }
    }

    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        Traces traces = new Traces(folder);
        ManyPipelines jobs = new ManyPipelines(folder);
        jobs.run(WARM_UP, traces);
        long heap = liveHeap();
        long resident = resident();

        jobs.run(JOBS, traces);

        assertThat(liveHeap() - heap).as("growth of the heap").isLessThan(MEBIBYTE);
        assertThat(resident() - resident).as("growth of the process").isLessThan(32 * MEBIBYTE);
    }

    /** Traces are sought after each round, before a collection can close forgotten files. */
    private void run(int count, Traces traces) throws InterruptedException, ExecutionException {
        ExecutorService callers = Executors.newFixedThreadPool(AT_ONCE);
        try {
            for (int done = 0; done < count; done += ROUND) {
                List<Callable<Path>> round = new ArrayList<>();
                for (FileFormat format : FileFormat.values()) {
                    for (int kind = 0; kind < KINDS; kind++) {
                        int chosen = kind;
                        round.add(() -> runInOwnFolder(chosen, format));
                    }
                }
                for (Future<Path> job : callers.invokeAll(round)) {
                    assertThat(job.get()).doesNotExist();
                }
                assertThat(traces.find()).isEmpty();
            }
        } finally {
            callers.shutdown();
        }
    }

    private Path runInOwnFolder(int kind, FileFormat format) throws IOException {
        Path own = Files.createTempDirectory(folder, "job");
        Pipeline table = tables.get(format);
        Pipeline spilling = table.with(Stress.apply(table.settings(), Set.of(Stress.FORCED_SPILL)));
        switch (kind) {
            case 0 -> {
                table.into(format.sink(own));
                assertThat(sumOf(Pipeline.from(format.source(own)).with(table.settings())))
                        .isEqualTo(sum);
                FileUtils.forceDelete(format.in(own).toFile());
                Files.deleteIfExists(own.resolve("table.packed.json"));
            }
            case 1 -> assertThat(sumOf(spilling.sort("v").distinct("n"))).isEqualTo(sum);
            case 2 -> assertThat(sumOf(spilling.join(table.select("n"), "n"))).isEqualTo(sum);
            case 3 ->
                assertThat(sumOf(table.aggregate(List.of("n"), "v = max(v)"))).isEqualTo(sum);
            case 4 -> {
                try (Dstream rows = spilling.stack(table.sort("v")).open()) {
                    assertThat(rows.next()).isTrue();
                }
            }
            case 5 ->
                assertThatThrownBy(() -> table.convert("n", Type.INT8).into(format.sink(own)))
                        .isInstanceOf(DataException.class);
            default ->
                assertThatThrownBy(() -> spilling.stack(table.filter((chunk, kept) -> {
                                    throw new IllegalStateException("mine");
                                }))
                                .into(format.sink(own)))
                        .hasMessage("mine");
        }
        // This fails if the job left anything.
        Files.delete(own);
        return own;
    }

    private static long sumOf(Source table) {
        return LongStream.of(table.getCol("v").asLongs().toArray()).sum();
    }

    private static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    /** Returns the memory of the process, that of native codecs included. */
    private static long resident() throws IOException {
        String line = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(entry -> entry.startsWith("RssAnon:"))
                .findFirst()
                .orElseThrow();
        return 1024 * Long.parseLong(line.replaceAll("\\D", ""));
    }
}

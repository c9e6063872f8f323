package io.dstream.testing.application;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Settings;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** A program of {@link OwnProcessTest}: runs under the default budget that together hold several times the heap. */
final class ManyAtOnce {
    private static final int ROWS = 12_000;
    private static final int COPIES_HELD = 7;
    private static final int AT_ONCE = 32;
    private static final int ON_ONE_THREAD = 12;

    /** It has no factor in common with the number of rows, so its multiples shuffle them. */
    private static final long STRIDE = 7919;

    private ManyAtOnce() {}

    public static void main(String[] arguments) throws Exception {
        Pipeline table = Pipeline.from(Csv.read(write(Path.of(arguments[0], "in.csv"))))
                .with(Settings.defaults().withThreads(4));
        try (Dstream holdsMost = table.stack(
                        Collections.nCopies(COPIES_HELD, table).toArray(Pipeline[]::new))
                .sort("text")
                .open()) {
            assertThat(holdsMost.next()).isTrue();
            onManyThreads(table);
        }
        nested(table, ON_ONE_THREAD);
    }

    private static Path write(Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("n,v,text\n");
            for (int row = 0; row < ROWS; row++) {
                out.write(row + "," + row * STRIDE % ROWS + "," + "x".repeat(80) + row + "\n");
            }
        }
        return file;
    }

    /** Each run waits for all others while it holds its rows. */
    private static void onManyThreads(Pipeline table) throws Exception {
        List<Pipeline> jobs = List.of(
                table.sort("v").select("v", "text").rename("v", "place"),
                table.aggregate(List.of("text"), "place = max(n)"),
                table.select("v", "n").rename("n", "place").join(table.select("v", "text"), "v"));
        CyclicBarrier allHoldRows = new CyclicBarrier(AT_ONCE);
        List<Callable<Integer>> runs = new ArrayList<>();
        for (int index = 0; index < AT_ONCE; index++) {
            Pipeline job = jobs.get(index % jobs.size());
            runs.add(() -> countInOrder(job, allHoldRows::await));
        }
        ExecutorService callers = Executors.newFixedThreadPool(AT_ONCE);
        for (Future<Integer> rows : callers.invokeAll(runs)) {
            assertThat(rows.get()).isEqualTo(ROWS);
        }
        callers.shutdown();
    }

    private static int nested(Pipeline table, int depth) throws Exception {
        if (depth > 0) {
            Pipeline sorted = table.sort("v").select("v", "text").rename("v", "place");
            assertThat(countInOrder(sorted, () -> nested(table, depth - 1))).isEqualTo(ROWS);
        }
        return depth;
    }

    /** Returns the number of rows, each of which must have its own number as its {@code place}. */
    private static int countInOrder(Pipeline job, Callable<Integer> afterFirstChunk) throws Exception {
        int count = 0;
        try (Dstream rows = job.open()) {
            while (rows.next()) {
                LongColumn places = rows.get("place").asLongs();
                assertThat(rows.get("text").text(0)).startsWith("xxx");
                if (count == 0) {
                    afterFirstChunk.call();
                }
                for (int row = 0; row < places.size(); row++) {
                    if (places.get(row) != count++) {
                        throw new AssertionError("Row " + count + " is out of place.");
                    }
                }
            }
        }
        return count;
    }
}

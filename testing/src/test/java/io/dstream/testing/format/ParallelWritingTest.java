package io.dstream.testing.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataException;
import io.dstream.DstreamException;
import io.dstream.Settings;
import io.dstream.Type;
import io.dstream.formats.Formats;
import io.dstream.internal.Stress;
import io.dstream.sinks.arrow.ArrowSink;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files of many batches, which workers gather and write. */
class ParallelWritingTest {
    private static final Settings MANY_BATCHES =
            Settings.defaults().withMemory(8 << 20).withThreads(5);

    /** No reservation has room, so the caller's thread copies and writes. */
    private static final Settings NO_ROOM = Stress.apply(MANY_BATCHES, Set.of(Stress.FORCED_SPILL));

    @TempDir
    Path folder;

    private Path input;

    @BeforeEach
    void writeInput() throws IOException {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder("id,name,amount\n");
        for (int row = 0; row < 40_000; row++) {
            // A few rows are larger than a batch.
            int length = row % 15_000 == 7 ? 600_000 : 1 + random.nextInt(30);
            String amount = random.nextInt(9) == 0 ? "" : String.valueOf(random.nextInt());
            text.append(row + "," + "xyz".substring(row % 3, row % 3 + 1).repeat(length) + "," + amount + "\n");
        }
        input = Files.writeString(folder.resolve("in.csv"), text);
    }

    private Path write(Settings settings, String name) {
        Path file = folder.resolve(name);
        Pipeline.from(Csv.read(input)).with(settings).into(Formats.write(file));
        return file;
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "dstream", "arrow", "csv.gz"})
    void everyRowComesBackInOrderWhoeverCopiesIt(String extension) {
        for (Settings settings : new Settings[] {MANY_BATCHES, NO_ROOM}) {
            Path back = folder.resolve("back.csv");
            Pipeline.from(Formats.read(write(settings, "out." + extension))).into(Formats.write(back));
            assertThat(back).hasSameBinaryContentAs(input);
        }
    }

    @Test
    void bytesOfParquetDoNotDependOnWhoCopies() {
        Path alone = write(MANY_BATCHES.withThreads(1), "alone.parquet");

        assertThat(write(MANY_BATCHES, "workers.parquet")).hasSameBinaryContentAs(alone);
        assertThat(write(NO_ROOM, "caller.parquet")).hasSameBinaryContentAs(alone);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "dstream", "arrow", "csv.gz"})
    void aLateBadRowLeavesNoFile(String extension) {
        Pipeline failing = Pipeline.from(Csv.read(input).type("id", Type.INT16)).with(MANY_BATCHES);

        assertThatThrownBy(() -> failing.into(Formats.write(folder.resolve("out." + extension))))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("\"32768\"");
        assertThat(folder.toFile().list()).containsExactly("in.csv");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "dstream", "arrow", "csv.gz"})
    void chunksThatAreGivenOneByOneComeBackInOrder(String extension) {
        Path side = folder.resolve("side." + extension);
        Path back = folder.resolve("back.csv");

        Pipeline.from(Csv.read(input))
                .with(MANY_BATCHES)
                .tee(Formats.write(side))
                .into(Formats.write(folder.resolve("main." + extension)));

        Pipeline.from(Formats.read(side)).into(Formats.write(back));
        assertThat(back).hasSameBinaryContentAs(input);
    }

    @Test
    void aCancelledRunLeavesTheCallersStreamOpen() {
        AtomicBoolean isClosed = new AtomicBoolean();
        OutputStream interrupting = new OutputStream() {
            @Override
            public void write(int value) {
                Thread.currentThread().interrupt();
            }

            @Override
            public void close() {
                isClosed.set(true);
            }
        };
        Pipeline rows = Pipeline.from(Csv.read(input)).with(MANY_BATCHES);

        try {
            assertThatThrownBy(() -> rows.into(ArrowSink.to(interrupting, "the stream")))
                    .isInstanceOf(DstreamException.class);
        } finally {
            Thread.interrupted();
        }
        assertThat(isClosed).isFalse();
    }
}

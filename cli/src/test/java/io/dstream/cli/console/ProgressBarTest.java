package io.dstream.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Monitor;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    private static final long MEGABYTE = 1_000_000;
    private static final String ERASE = "\r\033[K";

    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
    private long millis;
    private final ProgressBar bar = new ProgressBar(new PrintStream(screen, true, UTF_8), () -> millis * 1_000_000);

    private String at(long time, long megabytes, long total) {
        return at(time, () -> bar.update("reading", megabytes * MEGABYTE, total));
    }

    private String at(long time, Runnable news) {
        screen.reset();
        millis = time;
        news.run();
        return screen.toString(UTF_8);
    }

    @Test
    void aShortRunShowsNothing() {
        assertThat(at(0, 0, 100 * MEGABYTE) + at(900, 100, 100 * MEGABYTE)).isEmpty();
        bar.hide();
        assertThat(screen.size()).isZero();
    }

    @Test
    void aLongRunShowsItsRateAndTheTimeLeftAndIsErased() {
        at(0, 0, 8000 * MEGABYTE);
        at(0, () -> bar.update(0.001));
        at(500, () -> bar.update(0.25));

        assertThat(at(20_000, 2000, 8000 * MEGABYTE))
                .isEqualTo(ERASE + "[#####               ] 25%, 1:00 left, reading at 100 MB/s");
        assertThat(at(20_010, 2001, 8000 * MEGABYTE)).isEmpty();
        bar.hide();
        assertThat(screen.toString(UTF_8)).isEqualTo(ERASE);
    }

    @Test
    void theBarGoesOnWhenTheInputHasBeenRead() {
        at(0, 0, 100 * MEGABYTE);
        at(0, () -> bar.update(0.001));
        at(10_000, 100, 100 * MEGABYTE);

        assertThat(at(30_000, () -> bar.update(0.75))).isEqualTo(ERASE + "[###############     ] 75%, 0:10 left");
    }

    @Test
    void eachPassHasItsOwnRateAndAPipeHasNoEnd() {
        at(0, 500, Monitor.UNKNOWN);
        at(9000, 0, Monitor.UNKNOWN);

        assertThat(at(11_000, 60, Monitor.UNKNOWN)).isEqualTo(ERASE + "reading 60 MB, 30 MB/s");
    }
}

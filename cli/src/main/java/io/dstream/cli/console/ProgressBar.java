package io.dstream.cli.console;

import io.dstream.Monitor;
import java.io.PrintStream;
import java.util.Locale;
import java.util.function.LongSupplier;

/** One line on a terminal that shows how far a run has come, and how fast it is reading. Short runs never see it. */
final class ProgressBar {
    private static final long QUIET_NANOS = 1_000_000_000;
    private static final long REDRAW_NANOS = 200_000_000;
    private static final int CELLS = 20;
    private static final double MEGABYTE = 1e6;
    private static final double NANOS_PER_SECOND = 1e9;
    private static final String ERASE_LINE = "\r\033[K";

    private final PrintStream terminal;
    private final LongSupplier nanoClock;
    private long nextDraw;
    private boolean shown;

    private double fraction;
    private double firstFraction;
    private long runStart;

    // Of the latest pass over the input.
    private String task = "";
    private long passStart;
    private long passLatest;
    private long firstBytes;
    private long bytes = Long.MAX_VALUE;
    private long totalBytes;

    ProgressBar(PrintStream terminal, LongSupplier nanoClock) {
        this.terminal = terminal;
        this.nanoClock = nanoClock;
        this.nextDraw = nanoClock.getAsLong() + QUIET_NANOS;
    }

    /** Hears what part of a run is done. */
    void update(double done) {
        long now = nanoClock.getAsLong();
        if (fraction == 0) {
            runStart = now;
            firstFraction = done;
        }
        // A command may have another run after this one.
        fraction = done < 1 ? done : 0;
        if (done < 1) {
            draw(now);
        }
    }

    /** Hears how far a pass over the input has come. */
    void update(String ofPass, long done, long total) {
        passLatest = nanoClock.getAsLong();
        if (done < bytes) {
            passStart = passLatest;
            firstBytes = done;
        }
        task = ofPass;
        bytes = done;
        totalBytes = total;
        draw(passLatest);
    }

    /** Clears the line for other output, which keeps it for a while. */
    void hide() {
        nextDraw = nanoClock.getAsLong() + QUIET_NANOS;
        if (shown) {
            shown = false;
            terminal.print(ERASE_LINE);
            terminal.flush();
        }
    }

    private void draw(long now) {
        String line = now - nextDraw >= 0 ? line(now) : "";
        if (!line.isEmpty()) {
            nextDraw = now + REDRAW_NANOS;
            shown = true;
            terminal.print(ERASE_LINE + line);
            terminal.flush();
        }
    }

    private String line(long now) {
        boolean isReading = passLatest != passStart && now - passLatest < REDRAW_NANOS;
        if (fraction == firstFraction || fraction == 0 || (isReading && totalBytes == Monitor.UNKNOWN)) {
            return isReading ? String.format(Locale.ROOT, "%s %.0f MB, %s", task, bytes / MEGABYTE, rate()) : "";
        }
        int filled = (int) (fraction * CELLS);
        long left = Math.round((now - runStart) / NANOS_PER_SECOND * (1 - fraction) / (fraction - firstFraction));
        return String.format(
                Locale.ROOT,
                "[%s%s] %d%%, %d:%02d left%s",
                "#".repeat(filled),
                " ".repeat(CELLS - filled),
                (int) (fraction * 100),
                left / 60,
                left % 60,
                isReading ? ", " + task + " at " + rate() : "");
    }

    private String rate() {
        double seconds = (passLatest - passStart) / NANOS_PER_SECOND;
        return String.format(Locale.ROOT, "%.0f MB/s", (bytes - firstBytes) / MEGABYTE / seconds);
    }
}

package io.dstream.cli.console;

import io.dstream.Monitor;
import java.io.PrintStream;
import java.util.Locale;
import java.util.function.LongSupplier;

/** One line on a terminal that shows how far a pass has come. Short runs never see it. */
final class ProgressBar {
    private static final long QUIET_NANOS = 1_000_000_000;
    private static final long REDRAW_NANOS = 200_000_000;
    private static final int CELLS = 20;
    private static final double MEGABYTE = 1e6;
    private static final String ERASE_LINE = "\r\033[K";

    private final PrintStream terminal;
    private final LongSupplier nanoClock;
    private long nextDraw;
    private long passStart;
    private long lastDone = Long.MAX_VALUE;
    private boolean shown;

    ProgressBar(PrintStream terminal, LongSupplier nanoClock) {
        this.terminal = terminal;
        this.nanoClock = nanoClock;
        this.nextDraw = nanoClock.getAsLong() + QUIET_NANOS;
    }

    void update(String task, long done, long total) {
        long now = nanoClock.getAsLong();
        if (done < lastDone) {
            passStart = now;
        }
        lastDone = done;
        if (now - nextDraw >= 0 && now != passStart && done > 0) {
            nextDraw = now + REDRAW_NANOS;
            shown = true;
            terminal.print(ERASE_LINE + line(task, done, total, done * 1e9 / (double) (now - passStart)));
            terminal.flush();
        }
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

    private static String line(String task, long done, long total, double bytesPerSecond) {
        String rate = String.format(Locale.ROOT, "%.0f MB/s", bytesPerSecond / MEGABYTE);
        if (total == Monitor.UNKNOWN) {
            return String.format(Locale.ROOT, "%s %.0f MB, %s", task, done / MEGABYTE, rate);
        }
        double share = Math.min(1, (double) done / (double) total);
        int filled = (int) (share * CELLS);
        long left = Math.round((double) Math.max(total - done, 0) / bytesPerSecond);
        return String.format(
                Locale.ROOT,
                "%s [%s%s] %d%%, %s, %d:%02d left",
                task,
                "#".repeat(filled),
                " ".repeat(CELLS - filled),
                (int) (share * 100),
                rate,
                left / 60,
                left % 60);
    }
}

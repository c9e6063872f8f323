package io.dstream.cli.console;

import io.dstream.Monitor;
import io.dstream.internal.exec.MemoryBudget;
import java.time.Duration;
import java.util.Locale;

/** Shows progress and the profile on stderr. */
public final class RunMonitor implements Monitor {
    private static final String PROFILE_LINE = "%15s %9s %9s %12s  %s";

    private final Console console;
    private final boolean showsProgress;
    private final boolean showsProfile;
    private boolean hasHeading;

    // Of the run that is being reported.
    private Duration totalTime = Duration.ZERO;
    private Duration totalSerialTime = Duration.ZERO;

    /** Makes a monitor that shows either, both or neither. */
    public RunMonitor(Console console, boolean showsProgress, boolean showsProfile) {
        this.console = console;
        this.showsProgress = showsProgress;
        this.showsProfile = showsProfile;
    }

    @Override
    public void progress(String task, long done, long total) {
        if (showsProgress) {
            console.showProgress(task, done, total);
        }
    }

    @Override
    public boolean wantsProfile() {
        return showsProfile;
    }

    @Override
    public void profile(String step, long rows, Duration time, Duration serialTime, long spilled) {
        printLine(String.format(Locale.ROOT, "%,d", rows), time, serialTime, spilled, step.replace('\n', ' '));
    }

    @Override
    public void profileRest(Duration time, Duration serialTime, long spilled) {
        printLine("", time, serialTime, spilled, "planning, output and all else");
        console.tell(
                "Processor time: " + seconds(totalTime) + " s, of which " + seconds(totalSerialTime) + " s is serial.");
        hasHeading = false;
        totalTime = Duration.ZERO;
        totalSerialTime = Duration.ZERO;
    }

    private void printLine(String rows, Duration time, Duration serialTime, long spilled, String step) {
        if (!hasHeading) {
            hasHeading = true;
            console.tell(String.format(PROFILE_LINE, "rows", "seconds", "serial", "spilled", "step"));
        }
        totalTime = totalTime.plus(time);
        totalSerialTime = totalSerialTime.plus(serialTime);
        String size = spilled == 0 ? "-" : MemoryBudget.describe(spilled);
        console.tell(String.format(PROFILE_LINE, rows, seconds(time), seconds(serialTime), size, step));
    }

    private static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.3f", time.toNanos() / 1e9);
    }
}

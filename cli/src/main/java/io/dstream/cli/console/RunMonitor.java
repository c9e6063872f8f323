package io.dstream.cli.console;

import io.dstream.Monitor;
import io.dstream.internal.exec.MemoryBudget;
import java.time.Duration;
import java.util.Locale;

/** Shows progress and the profile on stderr. */
public final class RunMonitor implements Monitor {
    private final Console console;
    private final boolean showsProgress;
    private final boolean showsProfile;
    private boolean hasHeading;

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
    public void profile(String step, long rows, Duration time, long spilled) {
        if (!hasHeading) {
            hasHeading = true;
            console.tell(String.format(Locale.ROOT, "%15s %9s %12s  %s", "rows", "seconds", "spilled", "step"));
        }
        console.tell(String.format(
                Locale.ROOT,
                "%,15d %9.3f %12s  %s",
                rows,
                time.toNanos() / 1e9,
                spilled == 0 ? "-" : MemoryBudget.describe(spilled),
                step.replace('\n', ' ')));
    }
}

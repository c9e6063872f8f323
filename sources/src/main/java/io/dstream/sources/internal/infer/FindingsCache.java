package io.dstream.sources.internal.infer;

import io.dstream.Run;
import io.dstream.internal.exec.Transaction;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.InputSnapshot;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a source of text remembers between runs, for as long as its files stay the same. Any thread may use it. */
public final class FindingsCache<F extends Findings<F>> {
    private final List<Input> inputs;
    private final BiFunction<InputSnapshot, Run, F> sampler;
    private @Nullable Entry<F> newest;

    /** Takes the way to make a first guess from the start of the files. */
    public FindingsCache(List<Input> inputs, BiFunction<InputSnapshot, Run, F> sampler) {
        this.inputs = inputs;
        this.sampler = sampler;
    }

    /** Returns what is known of the files as the job of a run first found them, though they may have grown since. */
    @SuppressWarnings("unchecked") // This cache is the owner of the entry.
    Entry<F> within(Run run) {
        Entry<F> entry = Transaction.of(run).inputs().openingOf(this, Entry.class, () -> current(run));
        entry.files.requireUnchanged();
        return entry;
    }

    private synchronized Entry<F> current(Run run) {
        InputSnapshot now = InputSnapshot.pinning(inputs);
        if (newest == null || !now.versions().equals(newest.files.versions())) {
            newest = new Entry<>(now, sampler.apply(now, run));
        }
        return newest;
    }

    /** What is known of one version of the files. */
    public static final class Entry<F extends Findings<F>> {
        private final InputSnapshot files;
        private F latest;

        private Entry(InputSnapshot files, F sampled) {
            this.files = files;
            this.latest = sampled;
        }

        synchronized F latest() {
            return latest;
        }

        /** Returns findings that hold for some columns and rows, which may take a pass over the files. */
        public synchronized F settle(BitSet columns, long limit, Run run) {
            F known = latest;
            latest = HeadScope.survey(files, limit, rows -> known.settled(columns, rows, run));
            return latest;
        }

        /** Adds what a scan has shown. */
        public synchronized void update(UnaryOperator<F> change) {
            latest = change.apply(latest);
        }
    }
}

package io.dstream.sources.internal.infer;

import io.dstream.ResourceException;
import io.dstream.Run;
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
    private InputSnapshot sampled;
    private @Nullable F latest;

    /** Takes the way to make a first guess from the start of the files. */
    public FindingsCache(List<Input> inputs, BiFunction<InputSnapshot, Run, F> sampler) {
        this.inputs = inputs;
        this.sampler = sampler;
        this.sampled = new InputSnapshot(inputs, List.of());
    }

    /** Returns the latest findings, starting afresh if there are none or a file has changed. */
    synchronized F current(Run run) {
        InputSnapshot now = InputSnapshot.asTheyAre(inputs);
        if (latest == null || !now.versions().equals(sampled.versions())) {
            latest = sampler.apply(now, run);
            sampled = now;
        }
        return latest;
    }

    /** Returns findings that hold for some columns and rows, which may take a pass over the files. */
    public synchronized F settle(F planned, BitSet columns, long limit, Run run) {
        F known = latestFor(planned);
        latest = HeadScope.survey(sampled, limit, rows -> known.settled(columns, rows, run));
        return latest;
    }

    /** Adds what a scan has shown to the latest findings. */
    public synchronized void update(F planned, UnaryOperator<F> change) {
        latest = change.apply(latestFor(planned));
    }

    private F latestFor(F planned) {
        if (latest == null || !latest.succeeds(planned)) {
            throw ResourceException.changed(inputs.get(0).name());
        }
        return latest;
    }
}

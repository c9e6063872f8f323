package io.dstream.transforms.internal.plan;

import io.dstream.transforms.step.Step;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** A source and some first steps. Pipelines that continue the same pipeline have these very objects in common, and so one prefix. */
final class Prefix {
    private final IdentityHashMap<Step, Prefix> longer = new IdentityHashMap<>(2);

    /** Whether what it reads has been told so. */
    boolean isCounted;

    /** Whether the other tables of its last step, which is a user's, have been counted. */
    boolean areOtherTablesCounted;

    int readers;

    /** Whether its rows are kept, or are about to be. */
    boolean isKept;

    @Nullable
    KeptRows kept;

    /** What the survey of its last step has left, if that ran user code. */
    @Nullable
    ReducedRows reduced;

    Prefix then(Step step) {
        return longer.computeIfAbsent(step, absent -> new Prefix());
    }
}

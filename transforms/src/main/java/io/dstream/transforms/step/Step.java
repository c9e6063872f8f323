package io.dstream.transforms.step;

import io.dstream.Run;
import io.dstream.Schema;
import java.io.Serializable;

/** What a pipeline is to do at one point, for any input. An immutable value. See {@code Pipeline.then}. */
@FunctionalInterface
public interface Step extends Serializable {
    /** Checks names and types against an input, and fixes them. It may be called more than once, and reads no rows. */
    Stage plan(Schema input);

    /**
     * Plans within a run, which is what a pipeline calls. A step that reads another source overrides it to take that
     * source's {@code draftSchema}, and starts its scan when the stage is opened.
     */
    default Stage plan(Schema input, Run run) {
        return plan(input);
    }

    /** Returns the rows that the step looks at, which decides whether it may run on a cluster. The default is always safe. */
    default Locality locality() {
        return Locality.STREAM;
    }

    /** Tells whether the step goes over its input more than once. If user code makes those rows, they are then kept for it. */
    default boolean readsInputTwice() {
        return false;
    }

    /** Tells whether a column of the input is sure to come out with the same name and values. */
    default boolean keeps(Schema input, String column) {
        return false;
    }

    /** Returns one line for {@code Pipeline.explain}. */
    default String describe() {
        return getClass().isSynthetic() ? "a step of your own" : getClass().getSimpleName();
    }
}

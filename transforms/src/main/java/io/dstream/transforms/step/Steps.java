package io.dstream.transforms.step;

import java.io.Serializable;
import java.util.List;

/**
 * The steps of a pipeline without its source, to be used on another by {@code Pipeline.then} or serialized.
 *
 * @param list the steps, in order
 */
public record Steps(List<Step> list) implements Serializable {
    /** Copies the list. */
    public Steps {
        list = List.copyOf(list);
    }
}

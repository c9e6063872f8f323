package io.dstream.transforms;

import io.dstream.Source;
import io.dstream.transforms.step.Step;
import java.util.List;

/** A part of the catalogue of {@link Pipeline}. */
public interface NestedSteps extends Source {
    /** Adds any step. */
    Pipeline then(Step step);

    /**
     * Gives a row for each group of equal keys within each segment, with every other column as the list of its values. A
     * key is a column or a text such as {@code parity = a % 2}. With no keys and no segments there is one row.
     */
    default Pipeline by(String... keys) {
        return then(new By(List.of(keys)));
    }

    /**
     * Gives a row for each element of the named list columns, or of all, and repeats the other columns. An empty or null
     * list gives no row, and lists of unequal length in a row are an error.
     */
    default Pipeline ungroup(String... columns) {
        return then(new Ungroup(List.of(columns)));
    }
}

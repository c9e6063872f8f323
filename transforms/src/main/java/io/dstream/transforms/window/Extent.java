package io.dstream.transforms.window;

import java.io.Serializable;

/** The rows of its group that an aggregate covers for each row. */
sealed interface Extent extends Serializable permits Frame, Extent.Group {
    /** An extent that reaches to both ends of the group. */
    enum Group implements Extent {
        /** All rows. */
        WHOLE,
        /** All but the current one. */
        OTHERS
    }
}

package io.dstream.transforms.internal.function.window;

import java.io.Serializable;

/** The rows of its group that an aggregate covers for each row. */
public sealed interface WindowFrame extends Serializable permits MovingFrame, WindowFrame.Group {
    /** A frame that reaches to both ends of the group. */
    enum Group implements WindowFrame {
        /** All rows. */
        WHOLE,
        /** All but the current one. */
        OTHERS
    }
}

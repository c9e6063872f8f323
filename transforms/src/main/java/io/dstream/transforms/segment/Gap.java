package io.dstream.transforms.segment;

import io.dstream.transforms.window.Reach;
import java.io.Serializable;

/**
 * The longest pause in a column that starts no segment.
 *
 * @param column the column of numbers or times
 * @param length the pause
 */
record Gap(String column, Reach length) implements Serializable {
    String describe() {
        return "a gap in " + column + " over " + length;
    }
}

package io.dstream.transforms.internal.operator.segment;

import io.dstream.transforms.internal.function.window.Distance;
import java.io.Serializable;

/**
 * The longest pause in a column that starts no segment.
 *
 * @param column the column of numbers or times
 * @param length the pause
 */
public record SegmentGap(String column, Distance length) implements Serializable {
    String describe() {
        return "a gap in " + column + " over " + length;
    }
}

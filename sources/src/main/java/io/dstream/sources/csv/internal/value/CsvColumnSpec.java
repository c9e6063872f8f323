package io.dstream.sources.csv.internal.value;

import io.dstream.Type;
import io.dstream.internal.convert.DatePattern;
import org.jspecify.annotations.Nullable;

/**
 * One column of the files, with what the options say of it.
 *
 * @param declaredType the type that the user gave it
 * @param pattern the user's pattern for its dates, or for any dates
 * @param mustFitPattern whether that pattern was given for this very column
 * @param isSpare whether it has no name and no named column follows it, as after a separator at the end of each line
 */
public record CsvColumnSpec(
        int position,
        String name,
        @Nullable Type declaredType,
        NullWords nulls,
        @Nullable DatePattern pattern,
        boolean mustFitPattern,
        boolean isSpare) {
    /** Returns the reason and the remedy if a value fits the pattern but for its time zone, and otherwise null. */
    public @Nullable String zoneProblem(String value) {
        return pattern == null ? null : pattern.zoneProblem(value);
    }
}

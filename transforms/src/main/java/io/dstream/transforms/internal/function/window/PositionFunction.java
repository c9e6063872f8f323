package io.dstream.transforms.internal.function.window;

import io.dstream.transforms.internal.function.type.BuiltInFunction;
import io.dstream.transforms.internal.function.type.Signature;

/** The functions that go by the position of a row in its whole group, whatever the frame. */
public enum PositionFunction implements BuiltInFunction {
    LAG(
            "lag(x[, n, default])",
            "`x` from `n` rows before or after, or else the default; `n` is 1 and the default is null unless"
                    + " you give them"),
    LEAD("lead(x[, n, default])", LAG.signature.help()),
    ROW_NUMBER("row_number()", "the row's position in its group, counting from 1"),
    RANK("rank(x)", "one more than the number of smaller values, or null for a null; `rank(-x)` ranks from the top"),
    DENSE_RANK("dense_rank(x)", "the same, but counting equal values once"),
    NTILE(
            "ntile(n)",
            "the number, from 1, of the row's bucket among `n` equal ones; the first buckets take any extra rows"),
    EWM_MEAN(
            "ewm_mean(x, alpha)",
            "the exponentially weighted mean, which starts at the first `x` and gives each new one the"
                    + " weight `alpha`; a null is skipped, and gives null"),
    SESSION(
            "session(time, gap)",
            "a number that starts at 1 and rises after each pause longer than a [distance](#distances) such"
                    + " as `'30m'`");

    @SuppressWarnings("ImmutableEnumChecker") // A record of strings.
    private final Signature signature;

    PositionFunction(String usage, String help) {
        signature = new Signature(Signature.Family.WINDOWS, usage, help);
    }

    @Override
    public Signature signature() {
        return signature;
    }
}

package io.dstream.transforms.internal.function.window;

import io.dstream.transforms.internal.function.type.BuiltInFunction;
import io.dstream.transforms.internal.function.type.Signature;

/** The functions that go by the position of a row in its whole group, whatever the frame. */
public enum PositionFunction implements BuiltInFunction {
    LAG(
            "lag(x[, n, default])",
            "`x` of the row n (1) before or after, or the default (null) if the group has no such row"),
    LEAD("lead(x[, n, default])", LAG.signature.help()),
    ROW_NUMBER("row_number()", "the row's place in its group, from 1"),
    RANK(
            "rank(x)",
            "one more than the number of smaller values in the group; null for a null. `rank(-x)` ranks from the top."),
    DENSE_RANK("dense_rank(x)", "the same, counting equal values once"),
    NTILE(
            "ntile(n)",
            "which of n equal parts of the group the row is in, from 1; the first parts take the rows left over"),
    EWM_MEAN(
            "ewm_mean(x, alpha)",
            "the first `x`, and then `alpha` of `x` plus `1 - alpha` of the result before; a null is skipped, and gives null"),
    SESSION(
            "session(time, gap)",
            "a number from 1, which rises after each pause longer than a [distance](#distances) such as `'30m'`");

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

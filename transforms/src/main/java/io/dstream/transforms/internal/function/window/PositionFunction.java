package io.dstream.transforms.internal.function.window;

import io.dstream.transforms.internal.function.type.BuiltInFunction;
import io.dstream.transforms.internal.function.type.Signature;

/** The functions that go by the position of a row in its whole group, whatever the frame. */
public enum PositionFunction implements BuiltInFunction {
    LAG("lag(x[, n])", "`x` of the row n (1) before or after, or null if the group has none"),
    LEAD("lead(x[, n])", LAG.signature.help()),
    ROW_NUMBER("row_number()", "the row's place in its group, from 1"),
    RANK(
            "rank(x)",
            "one more than the number of smaller values in the group; null for a null. `rank(-x)` ranks from the top.");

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

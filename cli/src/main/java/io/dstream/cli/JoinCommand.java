package io.dstream.cli;

import io.dstream.transforms.Pipeline;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.join.JoinOn.Expect;
import io.dstream.transforms.join.JoinOn.How;
import java.util.Locale;

final class JoinCommand extends CombiningCommand {
    private final Argument on = syntax.option("--on", "KEY,...", "The columns that must be equal. Nulls never are.");
    private final Argument rightOn = syntax.option("--right-on", "KEY,...", "Their names in FILE, if those differ.");
    private final Argument how =
            syntax.option("--how", "KIND", "inner (the default), left, right, full, semi or anti.");
    private final Argument expect = syntax.option(
            "--expect", "SHAPE", "many-to-one, one-to-many or one-to-one: fail if a key repeats where it should not.");

    JoinCommand() {
        super(
                "join",
                "1",
                "Adds the columns of the rows of another table that have the same key.",
                "read trips.csv then join drivers.csv --on driver --how left --expect many-to-one");
    }

    @Override
    Pipeline apply(Pipeline input, Context context) {
        if (!on.isGiven()) {
            throw syntax.misuse("join needs --on with the columns that must be equal.");
        }
        JoinOn join = JoinOn.keys(on.columns());
        join = rightOn.isGiven() ? join.rightOn(rightOn.columns()) : join;
        if (how.isGiven()) {
            join = join.how(how.parse(text -> How.valueOf(constant(text)), "inner, left, right, full, semi or anti"));
        }
        if (expect.isGiven()) {
            join = join.expect(expect.parse(
                    text -> Expect.valueOf(constant(text)), "many-to-one, one-to-many, one-to-one or many-to-many"));
        }
        return input.join(others.pipeline(context), join);
    }

    private static String constant(String text) {
        return text.toUpperCase(Locale.ROOT).replace('-', '_');
    }
}

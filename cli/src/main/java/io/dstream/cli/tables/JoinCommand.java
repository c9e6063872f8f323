package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.files.CombiningCommand;
import io.dstream.cli.syntax.Argument;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.join.JoinOn.Expect;
import io.dstream.transforms.join.JoinOn.How;

public final class JoinCommand extends CombiningCommand {
    private final Argument on = syntax.required("--on", "KEY,...", "The columns that must be equal. Nulls never are.");
    private final Argument rightOn = syntax.option("--right-on", "KEY,...", "Their names in FILE, if those differ.");
    private final Argument how =
            syntax.option("--how", "KIND", "inner (the default), left, right, full, semi or anti.");
    private final Argument expect = syntax.option(
            "--expect", "SHAPE", "many-to-one, one-to-many or one-to-one: fail if a key repeats where it should not.");

    public JoinCommand() {
        super(
                "join",
                "1",
                "Adds the columns of the rows of another table that have the same key.",
                "read trips.csv then join drivers.csv --on driver --how left --expect many-to-one");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        JoinOn join = JoinOn.keys(on.columns());
        join = rightOn.isGiven() ? join.rightOn(rightOn.columns()) : join;
        join = how.isGiven() ? join.how(how.asChoice("join", How.values())) : join;
        join = expect.isGiven() ? join.expect(expect.asChoice("shape", Expect.values())) : join;
        return input.join(others().pipeline(context), join);
    }
}

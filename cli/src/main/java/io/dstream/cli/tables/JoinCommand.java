package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.files.CombiningCommand;
import io.dstream.cli.syntax.Argument;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.join.JoinOn.Expect;
import io.dstream.transforms.join.JoinOn.How;

public final class JoinCommand extends CombiningCommand {
    private final Argument on =
            syntax.option("--on", "KEY,...", "The columns or formulas that must be equal. Nulls never are.");
    private final Argument rightOn = syntax.option("--right-on", "KEY,...", "Those of FILE, if they differ.");
    private final Argument where =
            syntax.option("--where", "CONDITION", "What must be true of two rows, such as 'x between low and high'.");
    private final Argument how = syntax.option(
            "--how", "KIND", "inner (the default), left, right, full, semi, anti, or cross for every pair.");
    private final Argument prefix =
            syntax.option("--prefix", "TEXT", "Put this before the name of each column that is added.");
    private final Argument expect = syntax.option(
            "--expect", "SHAPE", "many-to-one, one-to-many or one-to-one: fail if a key repeats where it should not.");

    public JoinCommand() {
        super(
                "join",
                "1",
                "Adds the columns of the rows of another table that have the same key, or meet a condition.",
                "read trips.csv then join drivers.csv --on driver --how left --expect many-to-one");
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        Kind kind = how.asChoice("join", Kind.INNER);
        if (kind == Kind.CROSS) {
            on.refuse("a cross join");
        } else if (!on.isGiven() && !where.isGiven()) {
            throw syntax.misuse("join needs --on, --where or --how cross.");
        }
        JoinOn join = on.isGiven() ? JoinOn.keys(on.columns()) : JoinOn.cross();
        join = rightOn.isGiven() ? join.rightOn(rightOn.columns()) : join;
        for (String condition : where.expressions()) {
            join = join.where(condition);
        }
        join = kind == Kind.CROSS ? join : join.how(How.valueOf(kind.name()));
        join = prefix.isGiven() ? join.prefix(prefix.text()) : join;
        join = expect.isGiven() ? join.expect(expect.asChoice("shape", Expect.values())) : join;
        return input.join(others().pipeline(context), join);
    }

    private enum Kind {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        SEMI,
        ANTI,
        CROSS
    }
}

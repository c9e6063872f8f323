package io.dstream.cli.tables;

import io.dstream.cli.console.CommandContext;
import io.dstream.cli.files.OtherTables;
import io.dstream.cli.files.TakesTables;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.StepCommand;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.check.Checks;
import java.util.List;

public final class AssertCommand extends StepCommand implements TakesTables {
    private final Argument conditions =
            syntax.operands("EXPR", "0..*", "Conditions that must be true, and so not null.");
    private final Argument unique = syntax.option("--unique", "KEY,...", "Columns in which no two rows may be equal.");
    private final OtherTables others =
            OtherTables.ofOption(syntax, "--in", "A table that must have the key of each row.");
    private final Argument on = syntax.option("--on", "KEY,...", "That key, once for each --in.");
    private final Argument rightOn = syntax.option("--right-on", "KEY,...", "Its names in FILE, if those differ.");

    public AssertCommand() {
        super(
                "assert",
                "Checks all rows. If any fail, it counts them, exits with 1, and no file is written.",
                "read trips.csv then assert 'gear >= 0' --unique trip,time then write trips.parquet");
    }

    @Override
    public OtherTables others() {
        return others;
    }

    @Override
    public Pipeline apply(Pipeline input, CommandContext context) {
        Checks checks = Checks.that(conditions.expressions());
        for (List<String> key : unique.columnLists()) {
            checks = checks.unique(key.toArray(String[]::new));
        }
        Pipeline[] tables = others.pipelines(context);
        List<List<String>> ours = on.columnLists();
        List<List<String>> theirs = rightOn.isGiven() ? rightOn.columnLists() : ours;
        if (ours.size() != tables.length || theirs.size() != tables.length) {
            throw syntax.misuse("Each --in needs its --on, and its --right-on if any has one.");
        }
        for (int index = 0; index < tables.length; index++) {
            checks = checks.presentIn(tables[index], ours.get(index), theirs.get(index));
        }
        context.console().outliveClosedPipe();
        return input.assertThat(checks);
    }
}

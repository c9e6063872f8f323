package io.dstream.cli.files;

import io.dstream.PlanException;
import io.dstream.Sink;
import io.dstream.cli.console.CommandContext;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.FinalCommand;
import io.dstream.cli.syntax.Parameters;
import io.dstream.transforms.Pipeline;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** The step that writes a table, in any format. */
public final class WriteCommand extends FinalCommand {
    private final OutputArguments output = new OutputArguments(syntax);

    /** Makes the step, with no arguments yet. */
    public WriteCommand() {
        super(
                "write",
                "Writes the table to a file, a folder of partitions, or a database.",
                "read trips.csv then write trips.csv.gz --delimiter ';'");
    }

    /** Returns the step that writes a file for another one, which was given it by an option. */
    public static WriteCommand of(Argument file, boolean forSpreadsheet) {
        if (Databases.isUrl(file.text())) {
            throw new PlanException(
                    file.name() + " takes a file. Write one, and load it with write jdbc:URL --table T.");
        }
        WriteCommand write = new WriteCommand();
        Deque<String> words = new ArrayDeque<>(List.of("--", file.text()));
        if (forSpreadsheet) {
            words.addFirst("--spreadsheet");
        }
        while (!words.isEmpty()) {
            write.syntax.take(words);
        }
        write.syntax.parse(Parameters.NONE);
        return write;
    }

    @Override
    public int run(Pipeline input, CommandContext context) {
        input.into(sink(context));
        return DONE;
    }

    /** Returns where the rows go. Nothing is written until it is opened. */
    public Sink sink(CommandContext context) {
        return output.sink(context);
    }

    @Override
    public String explain(CommandContext context) {
        // Making the sink checks the options, and writes nothing.
        sink(context);
        return "write " + output.describe();
    }
}

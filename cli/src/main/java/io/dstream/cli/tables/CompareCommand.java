package io.dstream.cli.tables;

import io.dstream.ResourceException;
import io.dstream.Sink;
import io.dstream.cli.console.CommandContext;
import io.dstream.cli.console.Console;
import io.dstream.cli.console.UntilPipeCloses;
import io.dstream.cli.files.OtherTables;
import io.dstream.cli.files.TakesTables;
import io.dstream.cli.files.WriteCommand;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.FinalCommand;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sources.internal.io.MemberCompressor;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import io.dstream.transforms.compare.Terms;
import io.dstream.transforms.internal.operator.compare.report.HtmlReport;
import io.dstream.transforms.internal.operator.compare.report.TextReport;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

public final class CompareCommand extends FinalCommand implements TakesTables {
    /** The exit status when the tables differ. */
    private static final int DIFFERENT = 1;

    private static final int SHOWN = 10;
    private static final int SHOWN_IN_PAGE = 1000;

    private final CompareOptions options = new CompareOptions(syntax);
    private final Argument show =
            syntax.option("--show", "N", "How many examples to list, shared among the columns (" + SHOWN + ").");
    private final Argument differences =
            syntax.option("--differences", "FILE", "Write every difference as a table, in any format; - is stdout.");
    private final Argument spreadsheet =
            syntax.flag("--spreadsheet", "Write that table for Excel, with no text that starts a formula.");
    private final Argument page = syntax.option("--report", "FILE.html", "Write the report as a web page.");
    private final OtherTables right = new OtherTables(syntax, "1");

    public CompareCommand() {
        super(
                "compare",
                "Reports how the table differs from another: by position, by key or in any order.",
                "read old.csv then compare [ read new.csv then rename id=trip ] --key trip,time --tolerance 0.01");
    }

    @Override
    public OtherTables others() {
        return right;
    }

    @Override
    public int run(Pipeline input, CommandContext context) {
        Pipeline other = right.pipeline(context);
        EqualReport report = page.isGiven()
                ? compareIntoPage(input, other, context)
                : compare(input, other, equalOptions(), context);
        String text = TextReport.of(report, shown(), Diagnostic::withFlags);
        if (differences.isGiven() && differences.text().equals("-")) {
            context.console().tell(text);
        } else {
            context.console().print(text);
        }
        return report.equal() ? DONE : DIFFERENT;
    }

    private int shown() {
        return show.asInt(SHOWN);
    }

    private EqualOptions equalOptions() {
        for (Argument option : List.of(options.carry, spreadsheet)) {
            if (option.isGiven() && !differences.isGiven()) {
                throw syntax.misuse(option.name() + " is for the table of --differences FILE. Give that too.");
            }
        }
        if (page.isGiven() && page.text().equals("-")) {
            throw page.invalid("a file, such as report.html");
        }
        return options.parse().withKeptDifferences(shown());
    }

    /** The page is started first, so that a place that cannot be written fails before the long part. */
    private EqualReport compareIntoPage(Pipeline input, Pipeline other, CommandContext context) {
        EqualOptions keepingMore = equalOptions().withKeptDifferences(Math.max(shown(), SHOWN_IN_PAGE));
        Destination destination = Destination.of(Path.of(page.text()));
        try (Destination.Output output = destination.open()) {
            EqualReport report = compare(input, other, keepingMore, context);
            Terms terms = report.terms();
            writePage(
                    new HtmlReport(report, terms.left(), terms.right(), Diagnostic::withFlags).html(),
                    destination,
                    output);
            output.complete();
            return report;
        }
    }

    private static void writePage(String html, Destination destination, Destination.Output output) {
        try {
            MemberCompressor.write(html.getBytes(StandardCharsets.UTF_8), destination.compression(), output.stream());
        } catch (IOException failure) {
            // Ending quietly would give the status of equal tables.
            if (!Console.isClosedPipe(failure)) {
                throw ResourceException.unwritable(destination.name(), failure);
            }
        }
    }

    private EqualReport compare(Pipeline input, Pipeline other, EqualOptions equalOptions, CommandContext context) {
        if (!differences.isGiven()) {
            return EqualReport.of(input, other, equalOptions);
        }
        Sink table = new UntilPipeCloses(writeDifferences().sink(context));
        return EqualReport.of(input, other, equalOptions, table);
    }

    private WriteCommand writeDifferences() {
        return WriteCommand.of(differences, spreadsheet.isGiven());
    }

    @Override
    public String explain(CommandContext context) {
        // Making the options checks them.
        equalOptions();
        return "compare with\n" + right.pipeline(context).explain().indent(2)
                + (differences.isGiven() ? writeDifferences().explain(context) : "");
    }
}

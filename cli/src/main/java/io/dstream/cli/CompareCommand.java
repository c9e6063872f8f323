package io.dstream.cli;

import io.dstream.ResourceException;
import io.dstream.sinks.Destination;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.Differences;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

final class CompareCommand extends FinalCommand {
    private static final int SHOWN = 10;
    private static final int SHOWN_IN_PAGE = 1000;

    private final CompareOptions options = new CompareOptions(syntax);
    private final Argument show = syntax.option("--show", "N", "How many differences to list (" + SHOWN + ").");
    private final Argument differences =
            syntax.option("--differences", "FILE", "Write every difference as a table, in any format; - is stdout.");
    private final Argument page = syntax.option("--report", "FILE.html", "Write the report as a web page.");
    private final SecondTable right = new SecondTable(syntax);

    CompareCommand() {
        super(
                "compare",
                "Reports how the table differs from another: by position, by key or in any order.",
                "read old.csv then compare [ read new.csv then rename id=trip ] --key trip,time --tolerance 0.01");
    }

    @Override
    void moveNext(Deque<String> words, List<String> taken) {
        right.moveNext(words, taken);
    }

    @Override
    int run(Pipeline input, Context context) {
        Pipeline other = right.pipeline(context);
        EqualReport report = page.isGiven()
                ? compareIntoPage(input, other, context)
                : compare(input, other, equalOptions(), context);
        if (differences.isGiven() && differences.text().equals("-")) {
            context.console().tell(report.toText(shown()));
        } else {
            context.console().print(report.toText(shown()));
        }
        return report.equal() ? Main.DONE : Main.DIFFERENT;
    }

    private int shown() {
        return show.isGiven() ? show.asInt() : SHOWN;
    }

    private EqualOptions equalOptions() {
        if (options.carry.isGiven() && !differences.isGiven()) {
            throw syntax.misuse("--carry adds columns to the table of --differences FILE. Give that too.");
        }
        return options.parse().withKeptDifferences(shown());
    }

    /** The page is started first, so that a place that cannot be written fails before the long part. */
    private EqualReport compareIntoPage(Pipeline input, Pipeline other, Context context) {
        EqualOptions keepingMore = equalOptions().withKeptDifferences(Math.max(shown(), SHOWN_IN_PAGE));
        Destination destination = Destination.of(Path.of(page.text()));
        Destination.Output output = destination.open();
        try {
            EqualReport report = compare(input, other, keepingMore, context);
            ByteArrayOutputStream html = new ByteArrayOutputStream();
            html.writeBytes(report.toHtml(name(input), name(other)).getBytes(StandardCharsets.UTF_8));
            destination.compressed(html).writeTo(output.stream());
            destination.close(output.commit());
            return report;
        } catch (IOException failure) {
            throw destination.unwritable(failure);
        } finally {
            destination.close(output.release());
        }
    }

    /** Returns the files and steps of a pipeline, without its brackets. */
    private static String name(Pipeline table) {
        return table.toString().replaceAll("^\\[ (read )?| ]$", "");
    }

    private EqualReport compare(Pipeline input, Pipeline other, EqualOptions equalOptions, Context context) {
        if (!differences.isGiven()) {
            return EqualReport.of(input, other, equalOptions);
        }
        List<EqualReport> reports = new ArrayList<>();
        Differences table = Differences.of(input, other, equalOptions).reportingTo(reports::add);
        try {
            writeDifferences().run(Pipeline.from(table), context);
        } catch (ResourceException failure) {
            if (!Console.isClosedPipe(failure.getCause())) {
                throw failure;
            }
            // Ending quietly would give the status of equal tables.
            return EqualReport.of(input, other, equalOptions);
        }
        return reports.get(0);
    }

    /** Returns the step that knows every format. */
    private WriteCommand writeDifferences() {
        WriteCommand write = new WriteCommand();
        write.syntax.allowDashedOperands();
        write.syntax.parse(List.of(differences.text()));
        return write;
    }

    @Override
    String explain(Context context) {
        // Making the options checks them.
        equalOptions();
        return "compare with\n" + right.pipeline(context).explain().indent(2)
                + (differences.isGiven() ? writeDifferences().explain(context) : "");
    }
}

package io.dstream.cli;

import io.dstream.Messages;
import io.dstream.Sink;
import io.dstream.cli.FormatOption.Format;
import io.dstream.sinks.bcols.BcolsSink;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.saved.Save;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;
import java.util.List;

final class WriteCommand extends FinalCommand {
    private static final String STDOUT = "-";

    private final Argument file = syntax.operands("FILE", "1", "It appears only when complete; - is stdout.");
    private final FormatOption format = new FormatOption(syntax);
    private final Argument delimiter = syntax.option(
            "--delimiter", "C", "The separator of fields; also tab or \\t (a comma; in a .tsv file, a tab).");
    private final Argument spreadsheet =
            syntax.flag("--spreadsheet", "For Excel: a byte order mark, CRLF, and no text that starts a formula.");
    private final Argument snappy = syntax.flag("--snappy", "Compress the columns of Bcols by Snappy, not gzip.");

    WriteCommand() {
        super(
                "write",
                "Writes the table as CSV, a .dstream file or a Bcols folder.",
                "read trips.csv then write trips.csv.gz --delimiter ';'");
    }

    @Override
    int run(Pipeline input, Context context) {
        input.into(sink(context));
        return Main.DONE;
    }

    private Sink sink(Context context) {
        if (file.text().equals(STDOUT)) {
            format.requireCsv("stdout");
            return withOptions(context.console().csv());
        }
        Path path = Path.of(file.text());
        return switch (format.of(path)) {
            case CSV -> withOptions(CsvSink.to(path));
            case DSTREAM -> {
                FormatOption.refuse(List.of(delimiter, spreadsheet, snappy), Format.DSTREAM);
                yield Save.to(path);
            }
            case BCOLS -> {
                FormatOption.refuse(List.of(delimiter, spreadsheet), Format.BCOLS);
                yield snappy.isGiven() ? BcolsSink.to(path).snappy() : BcolsSink.to(path);
            }
        };
    }

    private CsvSink withOptions(CsvSink plain) {
        FormatOption.refuse(List.of(snappy), Format.CSV);
        CsvSink sink = delimiter.isGiven() ? plain.delimiter(delimiter.asDelimiter()) : plain;
        return spreadsheet.isGiven() ? sink.spreadsheet() : sink;
    }

    @Override
    String explain(Context context) {
        // Making the sink checks the options, and writes nothing.
        sink(context);
        return "write " + Messages.visible(file.text());
    }
}

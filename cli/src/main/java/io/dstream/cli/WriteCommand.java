package io.dstream.cli;

import io.dstream.Messages;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;

final class WriteCommand extends FinalCommand {
    private static final String STDOUT = "-";

    private final Argument file = syntax.operands("FILE", "1", "It appears only when complete; - is stdout.");
    private final FormatOption format = new FormatOption(syntax);
    private final Argument delimiter = syntax.option(
            "--delimiter", "C", "The separator of fields; also tab or \\t (a comma; in a .tsv file, a tab).");
    private final Argument spreadsheet =
            syntax.flag("--spreadsheet", "For Excel: a byte order mark, CRLF, and no text that starts a formula.");

    WriteCommand() {
        super("write", "Writes the table as CSV.", "read trips.csv then write trips.csv.gz --delimiter ';'");
    }

    @Override
    int run(Pipeline input, Context context) {
        format.requireCsv(file.text());
        CsvSink sink = file.text().equals(STDOUT) ? context.console().csv() : CsvSink.to(Path.of(file.text()));
        if (delimiter.isGiven()) {
            sink = sink.delimiter(delimiter.asDelimiter());
        }
        input.into(spreadsheet.isGiven() ? sink.spreadsheet() : sink);
        return Main.DONE;
    }

    @Override
    String explain(Context context) {
        format.requireCsv(file.text());
        return "write " + Messages.visible(file.text());
    }
}

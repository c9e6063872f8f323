package io.dstream.samples;

import io.dstream.Source;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reconciles a ledger with a bank's export, which has another order, dialect and name for the key, and rounds cents. */
public final class ReconcileExports {
    private ReconcileExports() {}

    /** Takes the two CSV files to read, and then the table of differences and the page to write. */
    public static void main(String[] arguments) {
        Source ledger = Csv.read(Path.of(arguments[0]));
        Source bank = Pipeline.from(Csv.read(Path.of(arguments[1]))).rename("reference", "invoice");
        EqualOptions options = EqualOptions.defaults()
                .withKey("invoice")
                .withIgnored("exported")
                .withTolerance("amount", 0.01)
                .withCarried("customer");

        EqualReport report = EqualReport.of(ledger, bank, options, CsvSink.to(Path.of(arguments[2])));

        System.out.println(report);
        try {
            Files.writeString(Path.of(arguments[3]), report.toHtml("the ledger", "the bank"));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}

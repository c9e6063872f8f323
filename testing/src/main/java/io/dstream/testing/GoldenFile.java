package io.dstream.testing;

import static org.junit.jupiter.api.Assertions.fail;

import io.dstream.DataException;
import io.dstream.DstreamException;
import io.dstream.Field;
import io.dstream.ResourceException;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.saved.Load;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** A file that holds the table that a test expects. */
record GoldenFile(Path path) {
    private static final String UPDATE = "dstream.golden.update";

    GoldenFile {
        if (!path.toString().matches("(?is).*\\.(dstream|[ct]sv(\\.\\w+)?)")) {
            throw new IllegalArgumentException("A golden file must be named .csv, .tsv or .dstream, not " + path + ".");
        }
    }

    void check(Source actual, EqualOptions options) {
        boolean updates = Boolean.getBoolean(UPDATE);
        if (updates && !isCurrent(actual, options)) {
            write(actual);
        }
        if (!Files.exists(path)) {
            fail("There is no golden file " + path.toAbsolutePath() + ". To write it, run with -D" + UPDATE + "=true.");
        }
        EqualReport report = compare(actual, options);
        if (!report.equal()) {
            String advice = updates
                    ? "It was just written from the table. If that gives the same rows each time, CSV cannot hold them: name a .dstream file."
                    : "To accept the change, run with -D" + UPDATE + "=true.";
            fail(report + "\nThe left table is the actual one, and the right is the golden file " + path + ".\n"
                    + advice);
        }
    }

    /** A file that matches is left alone, so that rounding and the order of rows do not churn in version control. */
    private boolean isCurrent(Source actual, EqualOptions options) {
        try {
            return Files.exists(path) && compare(actual, options).equal();
        } catch (DstreamException unreadable) {
            // If the fault is the table's or the options', writing or comparing again will throw it.
            return false;
        }
    }

    private boolean isSaved() {
        return path.toString().toLowerCase(Locale.ROOT).endsWith(".dstream");
    }

    private void write(Source actual) {
        try {
            Files.createDirectories(path.toAbsolutePath().getParent());
        } catch (IOException failure) {
            throw new ResourceException("write " + path, failure);
        }
        actual.into(isSaved() ? Save.to(path) : CsvSink.to(path));
    }

    private EqualReport compare(Source actual, EqualOptions options) {
        if (isSaved()) {
            return EqualReport.of(actual, Load.from(path), options);
        }
        List<Field> fields = actual.schema().fields();
        try {
            return EqualReport.of(actual, readAs(fields), options);
        } catch (DataException misfit) {
            // The file has 2.5 where the table has integers, say. That is a difference, to be shown among the others.
            List<Field> texts = fields.stream()
                    .filter(field -> field.type().equals(Type.STRING))
                    .toList();
            return EqualReport.of(actual, readAs(texts), options);
        }
    }

    /** CSV does not tell the text 12 from the number, or a decimal from a float. */
    private Csv readAs(List<Field> fields) {
        Csv csv = Csv.read(path);
        Set<String> names = Set.copyOf(csv.columnNames());
        for (Field field : fields) {
            csv = names.contains(field.name()) ? csv.type(field.name(), field.type()) : csv;
        }
        return csv;
    }
}

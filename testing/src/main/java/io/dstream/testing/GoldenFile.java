package io.dstream.testing;

import static org.junit.jupiter.api.Assertions.fail;

import io.dstream.DstreamException;
import io.dstream.Field;
import io.dstream.ResourceException;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.formats.Formats;
import io.dstream.formats.internal.Format;
import io.dstream.formats.internal.FormatChoice;
import io.dstream.formats.internal.FormatOptions;
import io.dstream.formats.internal.ReadRequest;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.testing.internal.WrappedScans;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.compare.EqualOptions;
import io.dstream.transforms.compare.EqualReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A file that holds the table that a test expects. */
final class GoldenFile {
    private static final String UPDATE = "dstream.golden.update";

    private final Path path;
    private final Format format;

    GoldenFile(Path path) {
        this.path = path;
        this.format = FormatChoice.namedBy(path)
                .orElseThrow(() -> new IllegalArgumentException("The name of a golden file must end in one of "
                        + Format.names() + ", but it is " + path + "."));
    }

    void check(Source table, EqualOptions options) {
        // This hides a source of text, which the comparison would read with spaces that writing the table drops.
        Source actual = new WrappedScans(Pipeline.from(table), scan -> scan);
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
                    ? "It was just written from the table. If that gives the same rows each time, this format cannot hold them: name a .dstream file."
                    : "To accept the change, run with -D" + UPDATE + "=true.";
            throw MismatchFailure.of(
                    report,
                    "The left table is the actual one, and the right is the golden file " + path + ".\n" + advice);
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

    private void write(Source actual) {
        try {
            Files.createDirectories(path.toAbsolutePath().getParent());
        } catch (IOException failure) {
            throw new ResourceException("write " + path, failure);
        }
        actual.into(Formats.write(path));
    }

    private EqualReport compare(Source actual, EqualOptions options) {
        Source golden = read(List.of());
        if (!format.isText()) {
            return EqualReport.of(actual, golden, options);
        }
        if (format.isJson() && golden.schema().size() == 0) {
            // Without rows, JSON Lines has no place for the columns.
            return EqualReport.of(actual, Pipeline.from(actual).head(0), options);
        }
        List<Field> fields = actual.schema().fields();
        // Only text is declared. Under the table's other types, 01067 would be 1067, and an id would be rounded as the
        // job did.
        List<Field> texts = format.isJson()
                ? withText(golden.schema().fields(), fields)
                : fields.stream()
                        .filter(field -> field.type().equals(Type.STRING))
                        .toList();
        EqualReport ofValues = EqualReport.of(actual, read(texts), options.withStrictTypes(false));
        // Text has no types to hold a table to, which leaves the names and the order of the columns.
        return ofValues.equal() && options.hasStrictTypes() ? EqualReport.of(actual, read(fields), options) : ofValues;
    }

    /** Reads the file, which if it is text has the given types in those of the columns that it has. */
    private Source read(List<Field> declared) {
        return FormatChoice.ofInputs(List.of(path), null).read(List.of(path), new ReadRequest(new FormatOptions() {
            @Override
            public Csv csv(Csv plain) {
                Csv csv = plain.header().skip(0).keepAllRows();
                for (Field field : among(csv.columnNames(), declared)) {
                    csv = csv.type(field.name(), field.type());
                }
                return csv;
            }

            @Override
            public Jsonl jsonl(Jsonl plain) {
                Jsonl jsonl = plain;
                for (Field field : among(plain.schema().names(), declared)) {
                    jsonl = jsonl.type(field.name(), field.type());
                }
                return jsonl;
            }
        }));
    }

    private static List<Field> among(List<String> names, List<Field> fields) {
        Set<String> present = Set.copyOf(names);
        return fields.stream().filter(field -> present.contains(field.name())).toList();
    }

    /** Returns those inferred fields of JSON in which strings were taken for times, though the table has text there. */
    private static List<Field> withText(List<Field> inferred, List<Field> actual) {
        return inferred.stream()
                .map(field -> withText(field, actual))
                .filter(field -> !inferred.contains(field))
                .toList();
    }

    private static Field withText(Field inferred, List<Field> actual) {
        return actual.stream()
                .filter(field -> field.name().equals(inferred.name()))
                .findAny()
                .map(field -> withText(inferred.type(), field.type()))
                .filter(type -> !type.equals(inferred.type()))
                .map(type -> new Field(inferred.name(), type))
                .orElse(inferred);
    }

    private static Type withText(Type inferred, Type actual) {
        if (inferred.kind() == Type.Kind.LIST && actual.kind() == Type.Kind.LIST) {
            return Type.listOf(withText(inferred.element(), actual.element()));
        }
        if (inferred.kind() == Type.Kind.RECORD && actual.kind() == Type.Kind.RECORD) {
            return Type.recordOf(inferred.fields().stream()
                    .map(field -> withText(field, actual.fields()))
                    .toList());
        }
        return actual.equals(Type.STRING) && (inferred.hasUnit() || inferred.equals(Type.DATE)) ? actual : inferred;
    }
}

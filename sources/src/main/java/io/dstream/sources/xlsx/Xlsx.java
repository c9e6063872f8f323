package io.dstream.sources.xlsx;

import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.Copies;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.RunContext;
import io.dstream.sources.ChunkedSource;
import io.dstream.sources.internal.io.FileLists;
import io.dstream.sources.xlsx.internal.SheetLayout;
import io.dstream.sources.xlsx.internal.SheetReading;
import io.dstream.sources.xlsx.internal.XlsxOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One sheet of an Excel workbook as a source. Types come from the cells, so text stays text, and a formula gives the value that was
 * saved with it. It is immutable, and reads nothing until it is used.
 */
public final class Xlsx extends ChunkedSource<Xlsx> {
    private final XlsxOptions options;
    private final AtomicReference<@Nullable SheetLayout> latest = new AtomicReference<>();

    private Xlsx(XlsxOptions options) {
        this.options = options;
    }

    /** Reads the first sheet that is not hidden. */
    public static Xlsx read(Path file) {
        return new Xlsx(new XlsxOptions(file));
    }

    /** Reads the sheet of a name. */
    public Xlsx sheet(String name) {
        return with(copy -> copy.sheet = name);
    }

    /** Skips the first rows of the sheet, empty or not, instead of looking for titles. */
    public Xlsx skip(int rows) {
        return with(copy -> copy.skip = requireCount(rows));
    }

    /** Skips the last rows, not counting empty ones. */
    public Xlsx skipFooter(int rows) {
        return with(copy -> copy.skipFooter = requireCount(rows));
    }

    /** Reads the first row as data, and calls the columns {@code column_1} and so on. */
    public Xlsx noHeader() {
        return with(copy -> copy.hasHeader = false);
    }

    /** Reads the empty rows above the last value as rows of nulls. */
    public Xlsx keepEmptyRows() {
        return with(copy -> copy.keepEmptyRows = true);
    }

    /** Declares the type of a column. Text is parsed, and a value that does not fit is an error. */
    public Xlsx type(String column, Type type) {
        return with(copy -> copy.types = Copies.plus(copy.types, column, type));
    }

    /** Reads as text each column whose type is not declared. */
    public Xlsx allText() {
        return with(copy -> copy.allText = true);
    }

    /** Adds a text that is null in every column. */
    public Xlsx nullText(String text) {
        return with(copy -> copy.nullTexts = Copies.plus(copy.nullTexts, text));
    }

    /** Adds a text that is null in one column. */
    public Xlsx nullText(String column, String text) {
        return with(copy -> copy.columnNullTexts = Copies.plus(copy.columnNullTexts, Map.entry(column, text)));
    }

    private static int requireCount(int rows) {
        if (rows < 0) {
            throw new PlanException("The number of rows to skip cannot be negative.");
        }
        return rows;
    }

    private Xlsx with(Consumer<XlsxOptions> change) {
        return new Xlsx(options.with(change)).chunkSize(chunkSize());
    }

    @Override
    public Schema schema() {
        return Driver.run(settings(), this::draftSchema);
    }

    @Override
    public Schema draftSchema(Run run) {
        return within(run).layout.schema();
    }

    @Override
    public long estimatedRows(Run run) {
        return within(run).layout.rows();
    }

    @Override
    public Dstream scan(Request request) {
        return within(request.run()).scan(request);
    }

    private SheetReading within(Run run) {
        SheetReading reading = RunContext.of(run)
                .stateOf(this, SheetReading.class, () -> new SheetReading(options, latest.get(), run));
        latest.set(reading.layout);
        return reading;
    }

    @Override
    public String inputName() {
        return FileLists.names(List.of(options.file));
    }
}

package io.dstream.sources.csv;

import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.Copies;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.text.Messages;
import io.dstream.sources.Opener;
import io.dstream.sources.TextFileSource;
import io.dstream.sources.csv.internal.layout.LayoutConstraints.Header;
import io.dstream.sources.csv.internal.scan.ColumnNotation;
import io.dstream.sources.csv.internal.scan.CsvFindings;
import io.dstream.sources.csv.internal.scan.CsvTypeGuess;
import io.dstream.sources.csv.internal.sniff.CsvSniffer;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;
import io.dstream.sources.internal.infer.FindingsCache;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.InputSnapshot;
import io.dstream.spi.Notation;
import io.dstream.spi.TextSource;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * CSV as a source. It finds the separator, the header and the types that fit the whole file by itself; the options are
 * for what it never guesses. It is immutable, so each option returns a new source, and it reads nothing until it is used.
 */
public final class Csv extends TextFileSource<Csv> implements TextSource {
    private final CsvOptions options;
    private final FindingsCache<CsvFindings> cache;

    private Csv(CsvOptions options) {
        super(options);
        this.options = options;
        this.cache =
                new FindingsCache<>(options.inputs, (inputs, run) -> CsvFindings.sample(options.reading(inputs), run));
    }

    /** Reads files as one stream, matching columns by name, and decompressing them if their extensions say so. */
    public static Csv read(Path... files) {
        return read(List.of(files));
    }

    /** Reads files as one stream. */
    public static Csv read(List<Path> files) {
        return new Csv(new CsvOptions(Input.ofAll(files)));
    }

    /** Reads a stream, under a name for messages. It is not closed, and a copy is kept until {@link #close}. */
    public static Csv read(InputStream stream, String name) {
        return new Csv(new CsvOptions(List.of(Input.of(stream, name))));
    }

    /** Reads characters, under a name for messages. The reader is not closed, and a copy is kept until {@link #close}. */
    public static Csv read(Reader reader, String name) {
        return new Csv(new CsvOptions(List.of(Input.of(reader, name)))).with(copy -> copy.isDecoded = true);
    }

    /** Reads from a new stream for each pass, under a name for messages, and closes it. No copy is kept. */
    public static Csv read(Opener<? extends InputStream> streams, String name) {
        return new Csv(new CsvOptions(List.of(Input.of(streams, name))));
    }

    /** Reads text. */
    public static Csv parse(String text) {
        return new Csv(new CsvOptions(List.of(Input.ofText(text))));
    }

    /** Declares the type of a column. A value that does not fit is an error. */
    public Csv type(String column, Type type) {
        return with(copy -> copy.declare(column, type));
    }

    /**
     * Declares all columns. Each file must have just these, in any order, and every value is checked, even in a column that no step
     * reads. With {@link #noHeader}, it also names them.
     */
    public Csv expect(Schema columns) {
        return with(copy -> copy.expect(columns));
    }

    /** Reads as text each column whose type is not declared. */
    public Csv allText() {
        return with(copy -> copy.allText = true);
    }

    /** Takes spaces around unquoted values for data. */
    public Csv keepSpaces() {
        return with(copy -> copy.keepSpaces = true);
    }

    /** Reads blank lines, and lines of only separators, as rows of nulls. */
    public Csv keepEmptyRows() {
        return with(copy -> copy.keepEmptyRows = true);
    }

    /** Names the separator, which may be several characters, or the word {@code whitespace} for runs of spaces and tabs. */
    public Csv delimiter(String separator) {
        require(!separator.isEmpty(), "The delimiter cannot be empty.");
        return with(copy -> copy.delimiter = separator);
    }

    /** Names the quote character. */
    public Csv quote(char character) {
        return with(copy -> copy.quote = symbol("quote", character));
    }

    /** Reads quotes as text. */
    public Csv noQuotes() {
        return with(copy -> copy.quote = CsvOptions.NONE);
    }

    /** Names a character that makes a quote, a separator, a line break or itself plain text. */
    public Csv escape(char character) {
        return with(copy -> copy.escape = symbol("escape", character));
    }

    /** Skips the lines that start with a character. */
    public Csv comment(char character) {
        return with(copy -> copy.comment = symbol("comment", character));
    }

    /** Reads the first row as data, and calls the columns {@code column_1} and so on. */
    public Csv noHeader() {
        return with(copy -> copy.header = Header.ABSENT);
    }

    /** Reads the first row as the header, however much it looks like data. */
    public Csv header() {
        return with(copy -> copy.header = Header.PRESENT);
    }

    /** Reads the first field of each row as a column that the header does not name, as R writes row names. */
    public Csv rowNames() {
        return with(copy -> copy.rowNames = true);
    }

    /** Reads as data what looks like a row of units, a repeated header or a last row of totals. */
    public Csv keepAllRows() {
        return with(copy -> copy.keepAllRows = true);
    }

    /** Skips the first lines of each file, instead of looking for titles. */
    public Csv skip(int lines) {
        require(lines >= 0, "The number of lines to skip cannot be negative.");
        return with(copy -> copy.skip = lines);
    }

    /** Skips the last lines of each file, not counting empty ones, instead of looking for a total. */
    public Csv skipFooter(int lines) {
        require(lines >= 0, "The number of last lines to skip cannot be negative.");
        return with(copy -> copy.skipFooter = lines);
    }

    /** Names the encoding of files that have no byte order mark. A {@link Reader} has done its own decoding. */
    public Csv encoding(Charset charset) {
        return options.isDecoded ? this : with(copy -> copy.encoding = charset);
    }

    /** Adds a text that is null in every column. */
    public Csv nullText(String text) {
        return with(copy -> copy.nullTexts = Copies.plus(copy.nullTexts, text));
    }

    /** Adds a text that is null in one column. */
    public Csv nullText(String column, String text) {
        return with(copy -> copy.columnNullTexts = Copies.plus(copy.columnNullTexts, Map.entry(column, text)));
    }

    /** Names the decimal mark: a point or a comma. */
    public Csv decimal(char mark) {
        require(mark == '.' || mark == ',', "The decimal mark must be a point or a comma.");
        return with(copy -> copy.decimal = mark);
    }

    /** Names the mark between groups of three digits. */
    public Csv grouping(char mark) {
        boolean fits = !Character.isLetterOrDigit(mark) && !Character.isSurrogate(mark) && mark != '-' && mark != '+';
        require(fits, "The mark between groups of digits cannot be a letter, a digit or a sign.");
        return with(copy -> copy.grouping = String.valueOf(mark));
    }

    /** Reads as dates each column whose values all fit a pattern, such as {@code d/M/yyyy} or {@code %d/%m/%Y}. */
    public Csv dateFormat(String pattern) {
        return with(copy -> copy.setDatePattern(pattern, "columns"));
    }

    /** Reads one column by a pattern. A value that does not fit is an error. */
    public Csv dateFormat(String column, String pattern) {
        return with(copy -> copy.addDatePattern(column, pattern));
    }

    /** Skips, pads or diverts bad rows instead of failing. */
    public Csv badRows(BadRows policy) {
        return with(copy -> copy.badRows = policy.policy);
    }

    /** Adds a last column with the line on which each row starts. */
    public Csv lineColumn(String name) {
        return with(copy -> copy.lineColumn = name);
    }

    /** Sets the bytes that one worker parses at a time, up to 1 MiB. For tests and tuning: it changes no result. */
    public Csv blockSize(int bytes) {
        return with(copy -> copy.blockSize = blockBytes(bytes));
    }

    /** Sets the bytes from which types, and the spellings of declared ones, are first guessed, up to 1 MiB. For tests and tuning. */
    public Csv sampleSize(int bytes) {
        return with(copy -> copy.sampleSize = blockBytes(bytes));
    }

    /** Returns the names in the headers, without reading the rows. */
    public List<String> columnNames() {
        return Driver.run(
                settings().withNotices(notice -> {}),
                run -> CsvSniffer.columns(options.reading(InputSnapshot.pinning(options.inputs)), run).specs.stream()
                        .map(CsvColumnSpec::name)
                        .toList());
    }

    @Override
    public Csv keepingSpacesIn(Set<String> columns) {
        return with(copy -> copy.spacedColumns = Set.copyOf(columns));
    }

    @Override
    public Csv asText(String column) {
        return type(column, Type.STRING);
    }

    @Override
    public @Nullable Notation notation(String column, Run run) {
        return ColumnNotation.of(within(run), column);
    }

    @Override
    public Schema schema() {
        return Driver.trueSchema(this);
    }

    @Override
    public Schema draftSchema(Run run) {
        return within(run).schema;
    }

    @Override
    public long estimatedRows(Run run) {
        return within(run).estimatedRows();
    }

    @Override
    public BitSet deferrableColumns(Run run) {
        return within(run).deferrableColumns();
    }

    @Override
    public Dstream scan(Request request) {
        return within(request.run()).scan(request);
    }

    private CsvTypeGuess within(Run run) {
        return RunContext.of(run).stateOf(this, CsvTypeGuess.class, () -> new CsvTypeGuess(cache, run));
    }

    private Csv with(Consumer<? super CsvOptions> change) {
        return new Csv(options.with(change));
    }

    @Override
    protected Csv copy(Consumer<Options> change) {
        return with(change);
    }

    private static int symbol(String role, char character) {
        require(
                character > ' ' && character < 0x7F,
                "The " + role + " character must be a visible ASCII character, not "
                        + Messages.quote(String.valueOf(character)) + ".");
        return character;
    }

    private static int blockBytes(int bytes) {
        require(bytes >= 1 && bytes <= CsvOptions.LARGEST_BLOCK, "A block must be from 1 byte to 1 MiB.");
        return bytes;
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new PlanException(message);
        }
    }
}

package io.dstream.sources.csv.internal.split;

import io.dstream.sources.csv.internal.layout.LayoutConstraints.Header;
import io.dstream.sources.internal.io.Input;
import io.dstream.sources.internal.io.InputSnapshot;
import io.dstream.sources.internal.io.TextOptions;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What the user has said of a CSV source. */
public final class CsvOptions extends TextOptions<CsvOptions> {
    public static final int LARGEST_BLOCK = 1 << 20;

    /** Stands for a character that is not in use. No byte equals it. */
    public static final int NONE = 256;

    public @Nullable String delimiter;

    public int quote = '"';
    public int escape = NONE;
    public int comment = NONE;
    public Charset encoding = StandardCharsets.UTF_8;

    /** Whether the input came as characters, so that no other encoding applies. */
    public boolean isDecoded;

    public boolean keepSpaces;
    public boolean keepEmptyRows;
    public boolean keepAllRows;
    public boolean rowNames;
    public Header header = Header.UNKNOWN;

    /** The columns whose text keeps its outer spaces, unless those are the layout of the file. */
    public Set<String> spacedColumns = Set.of();

    /** Negative unless given, in which case no title lines are looked for. */
    public int skip = -1;

    /** Negative unless given, in which case no total is looked for. */
    public int skipFooter = -1;

    public boolean allText;

    public List<String> nullTexts = List.of();
    public List<Map.Entry<String, String>> columnNullTexts = List.of();
    public int decimal = NONE;

    public @Nullable String grouping;

    public @Nullable BadRowPolicy badRows;

    public @Nullable String lineColumn;

    public int blockSize = LARGEST_BLOCK;
    public int sampleSize = 1 << 17;

    /**
     * What to do with bad rows.
     *
     * @param diversion where to divert them
     * @param counter takes their count when a pass has ended
     */
    public record BadRowPolicy(boolean pads, @Nullable Diversion diversion, LongConsumer counter) {}

    /** The file, or else the stream, that bad rows go to. */
    public record Diversion(
            String name, @Nullable Path file, @Nullable OutputStream stream) {}

    public CsvOptions(List<Input> inputs) {
        super(inputs);
    }

    /** Returns these options for the inputs as they were at one moment. */
    public CsvOptions reading(InputSnapshot snapshot) {
        CsvOptions copy = copy();
        copy.inputs = snapshot.list();
        return copy;
    }

    /** Tells whether no type of some columns is left to be inferred. */
    public boolean declaresAll(List<String> names) {
        return allText
                || (!types.isEmpty()
                        && names.stream()
                                .allMatch(name -> types.containsKey(name)
                                        || types.keySet().stream().anyMatch(name::equalsIgnoreCase)));
    }

    public boolean findsTotal() {
        return skipFooter < 0 && !keepAllRows;
    }

    public boolean padsBadRows() {
        return badRows != null && badRows.pads();
    }

    public boolean dropsBadRows() {
        return badRows != null && !badRows.pads();
    }
}

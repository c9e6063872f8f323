package io.dstream.sources.csv.internal.split;

import io.dstream.Source;
import io.dstream.Type;
import io.dstream.internal.convert.DatePattern;
import io.dstream.sources.csv.BadRows;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.csv.internal.layout.LayoutConstraints.Header;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the user has said of a CSV source. {@link Csv} changes only a fresh copy, so it is in effect immutable. */
public final class CsvOptions implements Cloneable {
    /** Stands for a character that is not in use. No byte equals it. */
    public static final int NONE = 256;

    public @Nullable String delimiter;

    public int quote = '"';
    public int escape = NONE;
    public int comment = NONE;
    public Charset encoding = StandardCharsets.UTF_8;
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
    public List<Map.Entry<String, Type>> types = List.of();
    public List<String> nullTexts = List.of();
    public List<Map.Entry<String, String>> columnNullTexts = List.of();
    public int decimal = NONE;

    public @Nullable String grouping;

    public @Nullable DatePattern datePattern;

    public List<Map.Entry<String, DatePattern>> columnDatePatterns = List.of();

    public @Nullable BadRows badRows;

    public @Nullable String sourceColumn;

    public @Nullable String lineColumn;

    public int chunkSize = Source.DEFAULT_CHUNK_SIZE;
    public int blockSize = 1 << 19;
    public int sampleSize = 1 << 17;

    public CsvOptions copy() {
        try {
            return (CsvOptions) clone();
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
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

package io.dstream.sources.csv;

import io.dstream.DatePattern;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.sources.csv.layout.Givens.Header;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the user has said of a CSV source. {@link Csv} changes only a fresh copy, so it is in effect immutable. */
final class CsvOptions implements Cloneable {
    /** Stands for a character that is not in use. No byte equals it. */
    static final int NONE = 256;

    @Nullable
    String delimiter;

    int quote = '"';
    int escape = NONE;
    int comment = NONE;
    Charset encoding = StandardCharsets.UTF_8;
    boolean keepSpaces;
    boolean keepEmptyRows;
    boolean keepAllRows;
    boolean rowNames;
    Header header = Header.UNKNOWN;

    /** The columns whose text keeps its outer spaces, unless those are the layout of the file. */
    Set<String> spacedColumns = Set.of();

    /** Negative unless given, in which case no title lines are looked for. */
    int skip = -1;

    /** Negative unless given, in which case no total is looked for. */
    int skipFooter = -1;

    boolean allText;
    List<Map.Entry<String, Type>> types = List.of();
    List<String> nullTexts = List.of();
    List<Map.Entry<String, String>> columnNullTexts = List.of();
    int decimal = NONE;

    @Nullable
    String grouping;

    @Nullable
    DatePattern datePattern;

    List<Map.Entry<String, DatePattern>> columnDatePatterns = List.of();

    @Nullable
    BadRows badRows;

    @Nullable
    String sourceColumn;

    @Nullable
    String lineColumn;

    int chunkSize = Source.DEFAULT_CHUNK_SIZE;
    int blockSize = 1 << 19;
    int sampleSize = 1 << 17;

    CsvOptions copy() {
        try {
            return (CsvOptions) clone();
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    boolean findsTotal() {
        return skipFooter < 0 && !keepAllRows;
    }

    boolean padsBadRows() {
        return badRows != null && badRows.pads();
    }

    boolean dropsBadRows() {
        return badRows != null && !badRows.pads();
    }
}

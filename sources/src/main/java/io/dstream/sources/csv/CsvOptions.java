package io.dstream.sources.csv;

import io.dstream.DatePattern;
import io.dstream.Source;
import io.dstream.Type;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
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
    boolean hasHeader = true;

    /** Negative unless given, in which case no title lines are looked for. */
    int skip = -1;

    int skipFooter;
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

    boolean padsBadRows() {
        return badRows != null && badRows.pads();
    }

    boolean dropsBadRows() {
        return badRows != null && !badRows.pads();
    }
}

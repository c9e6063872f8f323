package io.dstream.sources.csv;

import io.dstream.sources.Input;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;

/**
 * What the start of one file says of the rest.
 *
 * @param version the version of the input that this is true of
 * @param names a different name for each field
 * @param namedFields how many fields there are up to the last that the header names
 * @param headerText the header as it stands in the file, with its line end
 * @param dataOffset the bytes of text before the first row
 * @param dataLine the line of the first row
 * @param assumptions what the user should know of how the header was found
 */
record CsvFile(
        Input input,
        Object version,
        Charset encoding,
        Dialect dialect,
        List<String> names,
        int namedFields,
        String headerText,
        long dataOffset,
        long dataLine,
        Map<Assumption, String> assumptions) {
    /** The causes of notices about the start of a file. */
    enum Assumption {
        SEPARATOR,
        TITLES,
        ROW_NAMES,
        HEADER_OF_VALUES
    }

    int width() {
        return names.size();
    }
}

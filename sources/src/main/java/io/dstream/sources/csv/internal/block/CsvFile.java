package io.dstream.sources.csv.internal.block;

import io.dstream.Run;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.RepeatedLines;
import io.dstream.sources.internal.io.DecodedText;
import io.dstream.sources.internal.io.Input;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/**
 * What the start of one file says of the rest.
 *
 * @param version the version of the input that this is true of
 * @param names a different name for each field
 * @param namedFields how many fields there are up to the last that the header names
 * @param headerText the header as it stands in the file, with its line end, or nothing if there is none
 * @param topLine the header or else the first row, without its line end
 * @param markLength the bytes of its byte order mark, which are not text
 * @param dataOffset the bytes of text before the first row
 * @param dataLine the line of the first row
 * @param repeated the lines that are no rows wherever they stand
 * @param total what is known of the last row, once a pass has come to it
 * @param assumptions what the user should know of how the layout was chosen
 */
public record CsvFile(
        Input input,
        Object version,
        Charset encoding,
        CsvDialect dialect,
        List<String> names,
        int namedFields,
        String headerText,
        String topLine,
        int markLength,
        long dataOffset,
        long dataLine,
        RepeatedLines repeated,
        TotalRow total,
        Map<Assumption, Diagnostic> assumptions) {
    /** The causes of notices about the start of a file. */
    public enum Assumption {
        SEPARATOR,
        TITLES,
        ROW_NAMES,
        NO_HEADER,
        DOUBTFUL_HEADER,
        UNITS
    }

    /** Returns what is known of another file, which starts as this one does. */
    public CsvFile asLayoutOf(Input sibling, Object itsVersion) {
        return new CsvFile(
                sibling,
                itsVersion,
                encoding,
                dialect,
                names,
                namedFields,
                headerText,
                topLine,
                markLength,
                dataOffset,
                dataLine,
                repeated,
                new TotalRow(),
                assumptions);
    }

    public boolean hasHeader() {
        return !headerText.isEmpty();
    }

    /** Returns the text from the first row on. */
    InputStream openRows(CsvOptions options, Run run) throws IOException {
        DecodedText text = DecodedText.open(input.open(run), options.encoding, CodingErrorAction.REPLACE);
        try {
            IOUtils.skipFully(text.stream(), dataOffset);
        } catch (IOException failure) {
            text.close();
            throw failure;
        }
        return text.stream();
    }

    public int width() {
        return names.size();
    }
}

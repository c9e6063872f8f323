package io.dstream.sources.lines.internal;

import io.dstream.internal.text.Words;
import io.dstream.sources.internal.block.LineBlock;
import io.dstream.sources.internal.io.DecodedText;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.spi.Diagnostic;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Whole lines of plain text. */
final class LinesBlock extends LineBlock {
    /** What the text was decoded from. */
    Charset encoding = StandardCharsets.UTF_8;

    /** The start and the end of each line, once they have been found. */
    int[] bounds = new int[2];

    /** Finds the lines that come before any fault, and returns how many there are. */
    int split() {
        int invalid = DecodedText.firstInvalid(bytes, 0, length, encoding);
        int feed = -1;
        int carriageReturn = -1;
        lineCount = 0;
        for (int start = 0; start < length; lineCount++) {
            feed = feed < start ? Words.indexOf(bytes, start, length, (byte) '\n') : feed;
            carriageReturn = carriageReturn < start ? Words.indexOf(bytes, start, length, (byte) '\r') : carriageReturn;
            int end = Math.min(feed, carriageReturn);
            if (invalid < end) {
                fault = Diagnostic.of(
                        ": the text is not valid " + encoding + ". Name its encoding with ", Remedies.ENCODING, ".");
                break;
            }
            if (bounds.length == 2 * lineCount) {
                bounds = Arrays.copyOf(bounds, 2 * bounds.length);
            }
            bounds[2 * lineCount] = start;
            bounds[2 * lineCount + 1] = end;
            start = feed == end + 1 ? feed + 1 : end + 1;
        }
        return lineCount;
    }
}

package io.dstream.sinks.internal.append;

import io.dstream.Run;
import io.dstream.sources.internal.io.Input;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/**
 * How the lines of a file of text end.
 *
 * @param first the end of the first line, or LF if there is none
 * @param missing what must be added to end the last line, if anything
 */
record LineEnds(String first, String missing) {
    private static final int BUFFER_BYTES = 1 << 16;

    /** The end of a CSV file whose one column ends in a null. Before the usual line end it would be the empty string. */
    private static final int LAST_NULL = ('\n' << 16) | ('"' << 8) | '"';

    static LineEnds of(Path file, Run run) throws IOException {
        String first = null;
        byte last = '\n';
        int tail = 0;
        byte[] buffer = new byte[BUFFER_BYTES];
        try (InputStream in = Input.of(file).open(run)) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                for (int index = 0; index < count && first == null; index++) {
                    if (buffer[index] == '\n') {
                        first = (index > 0 ? buffer[index - 1] : last) == '\r' ? "\r\n" : "\n";
                    }
                }
                for (int index = Math.max(0, count - Integer.BYTES); index < count; index++) {
                    tail = (tail << Byte.SIZE) | (buffer[index] & 0xFF);
                }
                last = count > 0 ? buffer[count - 1] : last;
            }
        }
        String usual = first == null ? "\n" : first;
        if ((tail & 0xFFFFFF) == LAST_NULL) {
            return new LineEnds(usual, usual.equals("\n") ? "\r\n" : "\n");
        }
        return new LineEnds(usual, last == '\n' || last == '\r' ? "" : usual);
    }
}

package io.dstream.sinks.append;

import io.dstream.Run;
import io.dstream.sources.Input;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/**
 * How the lines of a file of text end.
 *
 * @param first the end of the first line, or LF if there is none
 * @param endLastLine whether the last line has one too
 */
record LineEnds(String first, boolean endLastLine) {
    private static final int BUFFER_BYTES = 1 << 16;

    static LineEnds of(Path file, Run run) throws IOException {
        String first = null;
        byte last = '\n';
        byte[] buffer = new byte[BUFFER_BYTES];
        try (InputStream in = Input.of(file).open(run)) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                for (int index = 0; index < count && first == null; index++) {
                    if (buffer[index] == '\n') {
                        first = (index > 0 ? buffer[index - 1] : last) == '\r' ? "\r\n" : "\n";
                    }
                }
                last = count > 0 ? buffer[count - 1] : last;
            }
        }
        return new LineEnds(first == null ? "\n" : first, last == '\n' || last == '\r');
    }
}

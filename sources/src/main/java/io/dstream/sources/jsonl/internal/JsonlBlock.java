package io.dstream.sources.jsonl.internal;

import io.dstream.internal.text.Words;
import io.dstream.sources.internal.block.LineBlock;
import io.dstream.spi.Diagnostic;

/** Whole rows of one input, followed by some slack, whose first byte ends any token: a line feed, or a zero if rows may span lines. */
final class JsonlBlock extends LineBlock {
    JsonLayout layout = JsonLayout.LINES;
    boolean startsFile;

    /** The most bytes that a row may have, if the block stops short within a longer one, or else 0. */
    int limitExceeded;

    /** Returns the fault of a row, or an array, that goes on beyond the block. */
    JsonlLineException unended() {
        if (layout == JsonLayout.LINES) {
            return JsonlLineException.unendedObject();
        }
        return limitExceeded > 0 ? JsonlLineException.objectTooLong(limitExceeded) : JsonlLineException.cutOff();
    }

    /** Returns the line feeds before a position. */
    int linesBefore(int position) {
        long feeds = Words.repeat('\n');
        int lines = 0;
        int at = 0;
        for (; at <= position - Long.SIZE; at += Long.SIZE) {
            lines += Long.bitCount(Words.matchesIn64(bytes, at, feeds));
        }
        for (; at < position; at++) {
            lines += bytes[at] == '\n' ? 1 : 0;
        }
        return lines;
    }

    @Override
    protected Diagnostic lineTooLong(int limit) {
        return Diagnostic.of(
                super.lineTooLong(limit),
                "\nIf the file is one JSON array, read it with ",
                JsonlLineException.MULTILINE,
                ".");
    }
}

package io.dstream.testing.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A row as plain objects, which outlive its chunk.
 *
 * @param values a value for each column that is present, as text that tells null and all values apart
 * @param startsSegment whether its segment is not that of the row before
 */
public record RowSnapshot(List<String> values, boolean startsSegment) {
    /** Returns the chunks of a fresh cursor. */
    public static List<List<RowSnapshot>> chunksOf(Source source) {
        try (Dstream cursor = source.open()) {
            return remainingChunks(cursor);
        }
    }

    public static List<RowSnapshot> remaining(Dstream stream) {
        return remainingChunks(stream).stream().flatMap(List::stream).toList();
    }

    static List<List<RowSnapshot>> remainingChunks(Dstream stream) {
        List<List<RowSnapshot>> chunks = new ArrayList<>();
        long previous = 0;
        while (stream.next()) {
            Chunk chunk = stream.chunk();
            List<RowSnapshot> rows = new ArrayList<>();
            for (int row = 0; row < chunk.size(); row++) {
                long segment = chunk.schema().isSegmented() ? chunk.segments().raw(row) : 0;
                rows.add(new RowSnapshot(values(chunk, row), segment != previous || (chunks.isEmpty() && row == 0)));
                previous = segment;
            }
            chunks.add(rows);
        }
        return chunks;
    }

    public static List<String> values(Chunk chunk, int row) {
        return IntStream.range(0, chunk.schema().size())
                .mapToObj(position -> chunk.has(position) ? text(chunk.column(position), row) : "absent")
                .toList();
    }

    private static String text(Column column, int row) {
        return column.isNull(row) ? "null" : '"' + column.text(row) + '"';
    }
}

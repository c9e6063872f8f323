package io.dstream.transforms.internal.operator.segment;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.internal.text.Messages;
import java.util.Arrays;
import java.util.List;

/** Tells the user, once, of a key that comes back after others, since that mostly means that the rows need sorting. */
final class ReturningKeyDetector {
    private final int[] positions;
    private final Run run;
    private final KeyFingerprints seen;
    private int[] starts = {};
    private long rowsBefore;
    private boolean told;

    ReturningKeyDetector(int[] positions, Run run) {
        this.positions = positions;
        this.run = run;
        this.seen = new KeyFingerprints(positions, run.settings().memory());
    }

    /** Looks at the first rows of a chunk, whose marks say where the key changes. */
    void watch(Chunk chunk, long[] marks, int rows) {
        if (told || positions.length == 0) {
            return;
        }
        int count = findStarts(marks, rows);
        for (int index = 0; index < count && !told; index++) {
            if (seen.repeats(chunk, starts[index])) {
                tell(chunk, starts[index]);
            }
        }
        rowsBefore += rows;
    }

    /** It has no branch, which short segments would make unpredictable. */
    private int findStarts(long[] marks, int rows) {
        starts = starts.length > rows ? starts : new int[rows + 1];
        starts[0] = 0;
        int count = rowsBefore == 0 && rows > 0 ? 1 : 0;
        for (int row = 0; row < rows; row++) {
            starts[count] = row;
            count += (int) (marks[row] & GapDetector.NEW_KEY);
        }
        return count;
    }

    private void tell(Chunk chunk, int row) {
        List<String> names =
                Arrays.stream(positions).mapToObj(chunk.schema().names()::get).toList();
        List<String> values = Arrays.stream(positions)
                .mapToObj(position -> chunk.column(position).text(row))
                .toList();
        run.notice("In row " + (rowsBefore + row + 1) + ", the key " + Messages.quote(String.join(", ", values))
                + " comes back after others, so segment starts another segment for it. To have the rows of each key"
                + " together, first sort " + Messages.list(names).replace(", ", ",") + ".");
        told = true;
    }

    void forget() {
        seen.clear();
        rowsBefore = 0;
    }
}

package io.dstream.transforms.internal.operator.segment;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.Scratch;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.text.Messages;
import java.util.Arrays;
import java.util.List;

/** Tells the user, once, of a key that comes back after others, since that mostly means that the rows need sorting. */
final class ReturningKeyDetector {
    private final int[] positions;
    private final Run run;
    private final KeyFingerprints seen;
    private boolean told;

    ReturningKeyDetector(int[] positions, Run run) {
        this.positions = positions;
        this.run = run;
        this.seen = new KeyFingerprints(run.settings().memory());
    }

    /** The keys of one lane's rows, each once for as long as it lasts. */
    final class Keys {
        private Chunk chunk = Chunk.of(Schema.of());
        private int[] starts = {};
        private long[] fingerprints = {};
        private int count;

        /** Takes rows whose marks say where the key changes, and returns how many keys they have. */
        int find(Chunk rows, long[] marks) {
            chunk = rows;
            if (starts.length <= rows.size()) {
                starts = new int[rows.size() + rows.size() / 4 + 1];
            }
            count = findStarts(marks, rows.size(), starts);
            fingerprints = Scratch.atLeast(fingerprints, count);
            if (positions.length > 0) {
                takeFingerprints();
            }
            return count;
        }

        private void takeFingerprints() {
            for (int index = 0; index < count; index++) {
                fingerprints[index] = KeyFingerprints.of(chunk, positions, starts[index]);
            }
        }
    }

    /** It has no branch, which short segments would make unpredictable. */
    private static int findStarts(long[] marks, int rows, int[] starts) {
        int count = 1;
        for (int row = 1; row < rows; row++) {
            starts[count] = row;
            count += (int) (marks[row] & GapDetector.NEW_KEY);
        }
        return count;
    }

    /** Looks at the keys of the first rows of a lane, in its turn. */
    void watch(Keys keys, boolean firstIsNew, int rows, long rowsBefore, Morsel morsel) {
        int first = firstIsNew || rowsBefore == 0 ? 0 : 1;
        for (int index = first; index < keys.count && !told && positions.length > 0; index++) {
            if (seen.repeats(keys.fingerprints[index]) && keys.starts[index] < rows) {
                String notice = notice(keys.chunk, keys.starts[index], rowsBefore);
                morsel.onDelivery(() -> run.notice(notice));
                told = true;
            }
        }
    }

    private String notice(Chunk chunk, int row, long rowsBefore) {
        List<String> names =
                Arrays.stream(positions).mapToObj(chunk.schema().names()::get).toList();
        List<String> values = Arrays.stream(positions)
                .mapToObj(position -> chunk.column(position).text(row))
                .toList();
        return "In row " + (rowsBefore + row + 1) + ", the key " + Messages.quote(String.join(", ", values))
                + " comes back after others, so segment starts another segment for it. To have the rows of each key"
                + " together, first sort " + Messages.list(names).replace(", ", ",") + ".";
    }

    void forget() {
        seen.clear();
        told = false;
    }
}

package io.dstream.transforms.internal.operator.segment;

import io.dstream.Chunk;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.text.Messages;
import java.util.Arrays;
import java.util.List;

/**
 * Tells the user, once, of a key that comes back after others, since that mostly means that the rows need sorting. It takes a turn for
 * each partition of the keys, so that short segments keep many threads busy.
 */
final class ReturningKeyDetector {
    // A turn has its own cost, and this is a small part of the work on a row.
    private static final int THREADS_OF_ONE_TURN = 2;
    private static final int MOST_PARTITIONS = 16;

    private final int[] positions;
    private final Run run;
    private final SeenKeys[] partitions;
    private volatile boolean hasTold;

    ReturningKeyDetector(int[] positions, Run run) {
        this.positions = positions;
        this.run = run;
        this.partitions = new SeenKeys[turns(positions, run)];
        forget();
    }

    static int turns(int[] positions, Run run) {
        int threads = run.settings().threads();
        int wanted = threads <= THREADS_OF_ONE_TURN ? 1 : Math.min(threads, MOST_PARTITIONS);
        return positions.length == 0 ? 0 : Integer.highestOneBit(wanted);
    }

    /** The keys of one lane's rows, each once for as long as it lasts. */
    final class Keys {
        private final KeyFingerprints fingerprints = new KeyFingerprints(partitions.length);
        private Chunk chunk = Chunk.of(Schema.of());
        private int[] starts = {};
        private boolean areWatched;
        private int firstReturning;

        /** Takes rows whose marks say where the key changes, and returns how many keys they have. */
        int find(Chunk rows, long[] marks) {
            chunk = rows;
            if (starts.length <= rows.size()) {
                starts = new int[rows.size() + rows.size() / 4 + 1];
            }
            int count = findStarts(marks, rows.size(), starts);
            firstReturning = KeyFingerprints.NONE;
            areWatched = positions.length > 0 && !hasTold;
            if (areWatched) {
                fingerprints.take(rows, positions, starts, count);
            }
            return count;
        }

        /** Looks at the keys of a partition, in its turn. */
        void watch(int partition) {
            if (areWatched) {
                firstReturning = Math.min(firstReturning, partitions[partition].add(fingerprints));
            }
        }

        /** After all turns, has the notice given if a key came back among the first rows. */
        void report(int rows, long rowsBefore, Morsel morsel) {
            if (firstReturning != KeyFingerprints.NONE && starts[firstReturning] < rows) {
                String notice = notice(chunk, starts[firstReturning], rowsBefore);
                morsel.onDelivery(() -> tell(notice));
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

    private void tell(String notice) {
        if (!hasTold) {
            hasTold = true;
            run.notice(notice);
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
        Arrays.setAll(
                partitions,
                partition -> new SeenKeys(
                        partition, partitions.length, run.settings().memory()));
        hasTold = false;
    }
}

package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.hash.KeyChanges;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Transform;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells the user when segments divide the groups that a keyed step names, so that it works on parts of them.
 *
 * <p>Dividing the segments by other keys is the ordinary use, as in {@code segment trip} and then an aggregate by {@code gear}, and gets
 * no notice. A use is not that if it names a key of the segments, if they have none to show, or if its keys divide none of
 * them.
 */
public final class DividedGroupDetector extends Transform {
    private static final long MOST_BYTES = 1 << 20;

    private final String notice;
    private final Run run;
    private final boolean mayBeOrdinary;
    private final KeyEncoder keys;
    private final KeyChanges changes;
    private final MemoryReservation allowance;

    /** The first keys. A later one is seen to be divided only where its rows are adjacent. Null once all is settled. */
    private @Nullable KeyHashTable seen;

    private boolean isFull;
    private long[] firstSegments = {};
    private long segment;
    private boolean hasRows;
    private boolean isDivided;

    private DividedGroupDetector(Dstream rows, int[] positions, boolean mayBeOrdinary, String notice, Run run) {
        super(rows, rows.schema());
        this.notice = notice;
        this.run = run;
        this.mayBeOrdinary = mayBeOrdinary;
        this.keys = KeyEncoder.of(positions);
        this.changes = new KeyChanges(SortKey.ascending(positions));
        this.allowance = MemoryBudget.of(run).newReservation();
        this.seen = new KeyHashTable(run);
    }

    /** Returns the stage of a step that groups by some keys, with its input watched if that has segments. */
    public static ScanStage watch(String step, List<String> by, Schema input, ScanStage stage) {
        if (!input.isSegmented() || by.isEmpty()) {
            return stage;
        }
        List<String> named = GroupKeys.split(by, input);
        List<String> columns = ColumnNames.exact(
                input, named.stream().filter(key -> input.find(key) >= 0).toList());
        List<String> shared =
                columns.stream().filter(input.segmentKeys()::contains).toList();
        if (shared.isEmpty() && named.stream().anyMatch(key -> input.find(key) < 0)) {
            return stage;
        }
        int[] positions = ColumnNames.positions(input, shared.isEmpty() ? columns : shared);
        boolean mayBeOrdinary = shared.isEmpty() && !input.segmentKeys().isEmpty();
        String keys = Messages.list(named);
        String notice = step + " works within each segment, and the segments in force divide the groups of " + keys
                + ". To work on each whole group, put unsegment before it.";
        return ScanStage.of(
                        input,
                        wanted -> ColumnNames.union(wanted, positions),
                        (rows, request) ->
                                new DividedGroupDetector(rows, positions, mayBeOrdinary, notice, request.run()))
                .then(watched -> stage);
    }

    @Override
    protected @Nullable Chunk produce() {
        Chunk chunk = nextInput();
        if (seen != null && (chunk == null || observe(chunk, seen))) {
            if (isDivided) {
                run.notice(notice);
            }
            stopWatching();
        }
        return chunk;
    }

    /** Takes in the next rows, and tells whether they settle the matter. */
    private boolean observe(Chunk chunk, KeyHashTable table) {
        int known = table.size();
        int[] numbers = isFull ? table.find(keys.encode(chunk)) : table.add(keys.encode(chunk));
        if (firstSegments.length < table.size()) {
            firstSegments = Arrays.copyOf(firstSegments, 2 * table.size());
        }
        long bytes = table.bytes() + (long) firstSegments.length * Long.BYTES;
        isFull |= !allowance.hold(bytes) || bytes > MOST_BYTES;
        boolean[] isNewKey = changes.next(chunk);
        LongColumn segments = chunk.segments();
        for (int row = 0; row < chunk.size(); row++) {
            boolean isNewSegment = !hasRows || segments.raw(row) != segment;
            if (mayBeOrdinary && isNewKey[row] && !isNewSegment) {
                isDivided = false;
                return true;
            }
            hasRows = true;
            segment = segments.raw(row);
            if (numbers[row] == known) {
                firstSegments[known++] = segment;
            }
            isDivided |= (isNewSegment && !isNewKey[row])
                    || (numbers[row] != KeyHashTable.ABSENT && firstSegments[numbers[row]] != segment);
        }
        return isDivided && !mayBeOrdinary;
    }

    private void stopWatching() {
        seen = null;
        firstSegments = new long[0];
        allowance.release();
    }

    @Override
    protected void forget() {
        if (seen != null) {
            seen.clear();
            changes.forget();
            isFull = false;
            hasRows = false;
        }
    }

    @Override
    protected void release() {
        stopWatching();
        super.release();
    }
}

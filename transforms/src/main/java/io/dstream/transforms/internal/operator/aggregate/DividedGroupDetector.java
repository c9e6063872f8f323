package io.dstream.transforms.internal.operator.aggregate;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.hash.HashedKeys;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.KeyHashTable;
import io.dstream.internal.pipeline.BaseOperator;
import io.dstream.internal.pipeline.Morsel;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.ScanStage;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells the user when segments divide the groups that a keyed step names, so that it works on parts of them.
 *
 * <p>Dividing the segments by other keys is the ordinary use, as in {@code segment trip} and then an aggregate by {@code gear}, and gets
 * no notice. A use is not that if it names a key of the segments, if they have none to show, or if its keys divide none of
 * them.
 */
public final class DividedGroupDetector extends BaseOperator {
    private static final long MOST_BYTES = 1 << 20;

    private final String notice;
    private final Run run;
    private final boolean mayBeOrdinary;
    private final int[] positions;
    private final MemoryReservation reservation;

    /** The first keys. A later one is seen to be divided only where its rows are adjacent. Null once all is settled. */
    private volatile @Nullable KeyHashTable seen;

    private boolean isFull;
    private long[] firstSegments = {};
    private long segment;
    private long @Nullable [] lastKey;
    private boolean isDivided;

    private DividedGroupDetector(Schema schema, int[] positions, boolean mayBeOrdinary, String notice, Run run) {
        super(schema, 1);
        this.positions = positions;
        this.notice = notice;
        this.run = run;
        this.mayBeOrdinary = mayBeOrdinary;
        this.reservation = MemoryBudget.of(run).newReservation();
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
                        (rows, request) -> MorselScan.append(
                                rows,
                                new DividedGroupDetector(input, positions, mayBeOrdinary, notice, request.run()),
                                request.run()))
                .then(watched -> stage);
    }

    @Override
    public Lane newLane(Morsel morsel) {
        return new WatchingLane(morsel);
    }

    @Override
    public @Nullable Dstream finish() {
        if (isDivided) {
            run.notice(notice);
        }
        close();
        return null;
    }

    @Override
    public void rewind() {
        KeyHashTable table = seen;
        if (table != null) {
            table.clear();
            isFull = false;
            lastKey = null;
        }
    }

    @Override
    public void close() {
        seen = null;
        firstSegments = new long[0];
        reservation.release();
    }

    /** Only the rows at which the key or the segment changes can tell anything, so the turn sees no others. */
    private final class WatchingLane implements Lane {
        private final Morsel morsel;
        private final KeyEncoder both =
                KeyEncoder.of(IntStream.concat(Arrays.stream(positions), IntStream.of(schema.size()))
                        .toArray());
        private final HashedKeys keys = new HashedKeys(positions);
        private final ChunkBuffer buffer = new ChunkBuffer(schema, ColumnNames.union(new BitSet(), positions));
        private int[] changes = {};
        private Chunk rows = Chunk.of(Schema.of());
        private Chunk changed = rows;

        WatchingLane(Morsel morsel) {
            this.morsel = morsel;
        }

        @Override
        public void prepare(Chunk newRows) {
            rows = newRows;
            if (seen != null) {
                changes = changes.length < rows.size() ? new int[rows.size() + rows.size() / 4] : changes;
                int count = both.encode(rows).listChanges(changes);
                System.arraycopy(changes, 0, changes, 1, count);
                changes[0] = 0;
                changed = buffer.gather(rows, changes, count + 1);
                keys.encode(changed).partition(1);
            }
        }

        @Override
        public boolean needsTurn(int turn) {
            return seen != null;
        }

        @Override
        public void takeTurn(int turn) {
            KeyHashTable table = seen;
            if (table != null && observe(table)) {
                if (isDivided) {
                    morsel.onDelivery(() -> run.notice(notice));
                }
                close();
            }
        }

        /** Takes in the rows, and tells whether they settle the matter. */
        private boolean observe(KeyHashTable table) {
            int known = table.size();
            int[] numbers = isFull ? table.find(keys, 0) : table.add(keys, 0);
            if (firstSegments.length < table.size()) {
                firstSegments = Arrays.copyOf(firstSegments, 2 * table.size());
            }
            long bytes = table.bytes() + (long) firstSegments.length * Long.BYTES;
            isFull |= !reservation.hold(bytes) || bytes > MOST_BYTES;
            KeyEncoder encoded = keys.encoded();
            LongColumn segments = changed.segments();
            for (int row = 0; row < changed.size(); row++) {
                boolean isNewKey = row > 0
                        ? encoded.compare(row, encoded, row - 1) != 0
                        : lastKey == null || encoded.compare(0, lastKey) != 0;
                boolean isNewSegment = (row == 0 && lastKey == null) || segments.raw(row) != segment;
                if (mayBeOrdinary && isNewKey && !isNewSegment) {
                    isDivided = false;
                    return true;
                }
                segment = segments.raw(row);
                if (numbers[row] == known) {
                    firstSegments[known++] = segment;
                }
                isDivided |= (isNewSegment && !isNewKey)
                        || (numbers[row] != KeyHashTable.ABSENT && firstSegments[numbers[row]] != segment);
            }
            lastKey = encoded.copy(changed.size() - 1);
            return isDivided && !mayBeOrdinary;
        }

        @Override
        public Chunk output() {
            return rows;
        }
    }
}

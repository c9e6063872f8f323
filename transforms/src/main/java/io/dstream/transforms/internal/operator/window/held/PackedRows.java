package io.dstream.transforms.internal.operator.window.held;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.Scratch;
import io.dstream.internal.Stress;
import io.dstream.internal.codec.ChunkCodec;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.exec.Progress;
import io.dstream.internal.spill.TempFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows by their numbers, as packed pieces in memory or, beyond the reservation, in temporary files. One thread at a time adds and
 * releases rows, and any may pack and unpack them with a {@link Codec} of its own.
 */
public final class PackedRows implements AutoCloseable {
    private static final int BYTES_PER_PIECE = 80;

    /** Smaller pieces are joined, since the list of pieces stays in memory. */
    private static final int FEW_ROWS = 256;

    private static final int FEW_BYTES = 1 << 13;

    /** A file of this size takes no more once some of its rows are released, so that it can go when the others are. */
    private static final int LARGE_FILE = 1 << 24;

    private final Schema schema;
    private final BitSet columns;
    private final Run run;
    private final MemoryReservation reservation;
    private final Progress.Rows unreleased;
    private final boolean joinsPieces;
    private final List<Piece> pieces = new ArrayList<>();
    private final Deque<TempFile> files = new ArrayDeque<>();
    private @Nullable Codec joiner;

    // The pieces before the first are released, and those from the second on are small ones that may yet be joined.
    private int firstKept;
    private int firstOpen;

    private long size;
    private long heldBytes;

    /**
     * Some rows on their way in.
     *
     * @param rawBytes what they take in buffers
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Packed(int rows, long rawBytes, byte[] bytes) {
        boolean isSmall() {
            return rows < FEW_ROWS && rawBytes < FEW_BYTES;
        }
    }

    /** Some rows that are held. If they are in a file, their array is empty. */
    public record Piece(long first, Packed packed, @Nullable TempFile file, long position, int length) {
        public long end() {
            return first + packed.rows;
        }
    }

    /** Holds some columns, and the segment numbers if there are any. */
    public PackedRows(Schema schema, BitSet columns, Run run) {
        this.schema = schema;
        this.columns = columns;
        this.run = run;
        this.unreleased = Progress.of(run).heldRows();
        this.reservation = MemoryBudget.of(run).newReservation();
        this.joinsPieces = !Stress.TINY_MORSELS.isOn(run.settings());
    }

    /** Returns some columns of all rows of a stream, which it closes. */
    public static PackedRows of(Dstream rows, BitSet columns, Run run) {
        PackedRows held = new PackedRows(rows.schema(), columns, run);
        try {
            held.addAll(rows);
            return held;
        } catch (RuntimeException | Error failure) {
            held.close();
            throw failure;
        }
    }

    public Schema schema() {
        return schema;
    }

    public Run run() {
        return run;
    }

    /** Returns the number of rows that have been added. */
    public long size() {
        return size;
    }

    /** Returns all rows, of which none may have been released. */
    public Block all() {
        return new Block(this, 0, size, size);
    }

    /** Reads a stream to its end or its first failure, with its rows packed on the workers, and closes it. */
    public void addAll(Dstream rows) {
        HeldPasses.drain(rows, 0, run, morsel -> {
            Codec codec = new Codec(columns);
            return chunk -> {
                Packed packed = codec.pack(chunk);
                morsel.onDelivery(() -> add(packed));
            };
        });
    }

    public void add(Packed rows) {
        Packed latest = rows;
        long first = size;
        size += rows.rows;
        unreleased.add(rows.rows);
        while (joinsPieces && latest.isSmall() && firstOpen < pieces.size() && last().packed.rows <= latest.rows) {
            Piece earlier = pieces.remove(pieces.size() - 1);
            heldBytes -= bytesOf(earlier);
            joiner = joiner != null ? joiner : new Codec(columns);
            latest = joiner.pack(joiner.read(List.of(earlier, inMemory(first, latest)), earlier.first, size));
            first = earlier.first;
        }
        pieces.add(inMemory(first, latest));
        heldBytes += bytesOf(last());
        if (!joinsPieces || !latest.isSmall() || pieces.size() - firstOpen > FEW_ROWS) {
            for (; firstOpen < pieces.size(); firstOpen++) {
                if (!reservation.hold(heldBytes)) {
                    spill(firstOpen);
                }
            }
        }
    }

    private Piece last() {
        return pieces.get(pieces.size() - 1);
    }

    private static Piece inMemory(long first, Packed rows) {
        return new Piece(first, rows, null, 0, rows.bytes.length);
    }

    private static long bytesOf(Piece piece) {
        return BYTES_PER_PIECE + (long) piece.packed.bytes.length;
    }

    private void spill(int index) {
        Piece piece = pieces.get(index);
        TempFile file = files.peekLast();
        if (file == null || (file.size() > LARGE_FILE && firstKept > 0 && files.size() == 1)) {
            file = new TempFile("spill", run.settings().tempDir());
            files.add(file);
        }
        Packed empty = new Packed(piece.packed.rows, piece.packed.rawBytes, new byte[0]);
        pieces.set(index, new Piece(piece.first, empty, file, file.size(), piece.length));
        file.append(piece.packed.bytes, 0, piece.length);
        MemoryBudget.of(run).countSpilled(piece.length);
        heldBytes -= piece.length;
        reservation.hold(heldBytes);
    }

    /** Returns the piece that has a row. */
    public Piece pieceAt(long row) {
        return pieces.get(indexOf(row));
    }

    /** Returns the pieces that have some rows, at least one. They can be read until those rows are released. */
    public List<Piece> pieces(long from, long to) {
        return List.copyOf(pieces.subList(indexOf(from), indexOf(to - 1) + 1));
    }

    private int indexOf(long row) {
        int low = firstKept;
        for (int high = pieces.size() - 1; low < high; ) {
            int middle = (low + high) >>> 1;
            if (pieces.get(middle).end() <= row) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Returns what the rows of some pieces take in buffers. */
    public static long rawBytes(List<Piece> some) {
        long bytes = 0;
        for (Piece piece : some) {
            bytes += piece.packed.rawBytes;
        }
        return bytes;
    }

    /** Returns what the rows that are held take in buffers. */
    public long rawBytes() {
        return rawBytes(pieces.subList(firstKept, pieces.size()));
    }

    /** Frees the pieces that end before a row. */
    public void release(long row) {
        for (; firstKept < pieces.size() && pieces.get(firstKept).end() <= row; firstKept++) {
            Piece piece = pieces.get(firstKept);
            unreleased.complete(piece.packed.rows);
            heldBytes -= bytesOf(piece);
            if (piece.file != null && !piece.file.equals(files.peek())) {
                files.remove().close();
            }
            pieces.set(firstKept, inMemory(0, new Packed(0, 0, new byte[0])));
        }
        firstOpen = Math.max(firstOpen, firstKept);
        if (firstKept > pieces.size() / 2 + 1) {
            // One is left, which shows that rows are being released.
            pieces.subList(1, firstKept).clear();
            firstOpen -= firstKept - 1;
            firstKept = 1;
        }
        reservation.hold(heldBytes);
    }

    /** Removes all rows, after which it can be used again. */
    @Override
    public void close() {
        unreleased.setLeft(0);
        pieces.clear();
        firstKept = 0;
        firstOpen = 0;
        size = 0;
        heldBytes = 0;
        reservation.release();
        while (!files.isEmpty()) {
            files.remove().close();
        }
    }

    /** Returns a codec that unpacks all the columns that are held. */
    public Codec newCodec() {
        return new Codec(columns);
    }

    /** Packs rows, and unpacks some of their columns, for one thread at a time. */
    public final class Codec {
        private final int[] positions = columns.stream().toArray();
        private final ChunkCodec chunks = new ChunkCodec(schema);
        private final BitSet wanted;
        private @Nullable ChunkBuffer joined;
        private byte[] fromFile = {};

        Codec(BitSet wanted) {
            this.wanted = wanted;
        }

        public Packed pack(Chunk chunk) {
            long rawBytes = 0;
            for (int position : positions) {
                rawBytes += chunk.column(position).byteSize(0, chunk.size());
            }
            return new Packed(chunk.size(), rawBytes, chunks.pack(chunk, columns));
        }

        /** Returns some rows, given the {@linkplain #pieces pieces} that have them. They are valid until the next call. */
        public Chunk read(List<Piece> some, long from, long to) {
            if (some.size() == 1) {
                return read(some.get(0), from, to);
            }
            joined = joined != null ? joined : new ChunkBuffer(schema, wanted);
            joined.clear();
            for (Piece piece : some) {
                Chunk part = read(piece, from, to);
                joined.append(part, 0, part.size());
            }
            return joined.chunk();
        }

        private Chunk read(Piece piece, long from, long to) {
            byte[] bytes = piece.packed.bytes;
            if (piece.file != null) {
                fromFile = Scratch.atLeast(fromFile, piece.length);
                piece.file.read(piece.position, fromFile, 0, piece.length);
                bytes = fromFile;
            }
            Chunk chunk = chunks.unpack(bytes, wanted);
            return from <= piece.first && to >= piece.end()
                    ? chunk
                    : chunk.slice(
                            (int) Math.max(from - piece.first, 0), (int) (Math.min(to, piece.end()) - piece.first));
        }
    }
}

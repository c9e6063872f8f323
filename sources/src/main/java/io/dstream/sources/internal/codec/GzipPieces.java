package io.dstream.sources.internal.codec;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.exec.Workers;
import io.dstream.internal.text.Words;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Inflates short gzip members side by side, as bgzip and our own sinks write them.
 *
 * <p>Nothing says where a member ends, so the bytes are cut into pieces wherever they look like the start of one. A piece that
 * starts with a member and inflates to its last byte proves the next cut. From the first that does not, the rest is read in order,
 * which also finds what is wrong with it, if anything is.
 */
final class GzipPieces extends BulkInputStream {
    private static final int SHORTEST_PIECE = 1 << 15;
    private static final int LONGEST_PIECE = 1 << 19;
    private static final int LONGEST_TEXT = 1 << 21;
    private static final int HEADER_BYTES = 10;

    /** The magic number and the method, and the flags that must be clear. */
    private static final long HEADER = 0x00_08_8B_1F;

    private static final long HEADER_MASK = 0xE0_FF_FF_FFL;

    private final InputStream in;
    private final Workers workers;
    private final MemoryReservation memory;
    private final int mostAhead;
    private final Deque<Piece> ahead = new ArrayDeque<>();
    private final Deque<byte[]> spareTexts = new ArrayDeque<>();
    private final byte[] uncut = new byte[LONGEST_PIECE + Long.BYTES];
    private int uncutLength;
    private boolean canCut = true;
    private byte[] text = {};
    private int position;
    private int limit;
    private @Nullable InputStream inOrder;

    @SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
    private record Piece(byte[] stored, byte[] text, Prefetch<Integer> length) {}

    private GzipPieces(InputStream in, int mostAhead, Run run) {
        this.in = in;
        this.mostAhead = mostAhead;
        this.workers = Workers.of(run);
        this.memory = MemoryBudget.of(run).newReservation();
        memory.hold((mostAhead + 1L) * (LONGEST_PIECE + LONGEST_TEXT));
    }

    /** Returns the text of all members from the one that comes next, or null if there is no room to read them so. */
    static @Nullable InputStream ifPossible(InputStream in, Run run) {
        long fitting = MemoryBudget.of(run).newReservation().limit() / 2 / (LONGEST_PIECE + LONGEST_TEXT) - 1;
        int mostAhead = (int) Math.min(fitting, Workers.of(run).threads() + 1);
        return mostAhead > 0 && Libdeflate.IS_LOADED ? new GzipPieces(in, mostAhead, run) : null;
    }

    @Override
    protected int readSome(byte[] bytes, int start, int length) throws IOException {
        while (position == limit && inOrder == null) {
            takePiece();
        }
        if (inOrder != null) {
            return inOrder.read(bytes, start, length);
        }
        int count = Math.min(length, limit - position);
        System.arraycopy(text, position, bytes, start, count);
        position += count;
        return count;
    }

    private void takePiece() throws IOException {
        if (text.length > 0) {
            spareTexts.push(text);
        }
        while (canCut && ahead.size() < mostAhead) {
            cutPiece();
        }
        Piece piece = ahead.poll();
        int length = piece == null ? -1 : piece.length.get();
        if (piece == null || length < 0) {
            goOnInOrder(piece == null ? new byte[0] : piece.stored);
        } else {
            text = piece.text;
            position = 0;
            limit = length;
        }
    }

    /** The last members are left to be read in order, since padding may follow them. */
    private void cutPiece() throws IOException {
        int cut = findHeader(SHORTEST_PIECE);
        while (cut < 0 && canCut) {
            int searched = Math.max(SHORTEST_PIECE, uncutLength - HEADER_BYTES);
            int count = in.readNBytes(uncut, uncutLength, Math.min(SHORTEST_PIECE, LONGEST_PIECE - uncutLength));
            uncutLength += count;
            canCut = count > 0;
            cut = findHeader(searched);
        }
        if (cut >= 0) {
            byte[] stored = Arrays.copyOf(uncut, cut);
            uncutLength -= cut;
            System.arraycopy(uncut, cut, uncut, 0, uncutLength);
            byte[] room = spareTexts.isEmpty() ? new byte[LONGEST_TEXT] : spareTexts.pop();
            ahead.add(new Piece(
                    stored,
                    room,
                    new Prefetch<>(workers, () -> Libdeflate.gunzip(stored, 0, stored.length, room, room.length))));
        }
    }

    private int findHeader(int from) {
        int end = uncutLength - HEADER_BYTES;
        for (int at = Words.indexOf(uncut, from, end, (byte) HEADER);
                at < end;
                at = Words.indexOf(uncut, at + 1, end, (byte) HEADER)) {
            // Writers use few of the extra flags and of the codes for systems, which makes a false match 1,000 times
            // rarer.
            if ((Words.read(uncut, at) & HEADER_MASK) == HEADER
                    && (uncut[at + 8] & ~0x06) == 0
                    && uncut[at + 9] >= -1
                    && uncut[at + 9] < 20) {
                return at;
            }
        }
        return -1;
    }

    private void goOnInOrder(byte[] refused) throws IOException {
        ByteArrayOutputStream taken = new ByteArrayOutputStream();
        taken.write(refused);
        for (Piece piece : ahead) {
            taken.write(piece.stored);
        }
        taken.write(uncut, 0, uncutLength);
        dropPieces();
        InputStream rest = new SequenceInputStream(new ByteArrayInputStream(taken.toByteArray()), in);
        inOrder = new Members(new BufferedInputStream(rest, SHORTEST_PIECE), GzipMember::new);
    }

    private void dropPieces() {
        while (!ahead.isEmpty()) {
            ahead.remove().length.cancel();
        }
        spareTexts.clear();
        text = new byte[0];
        memory.release();
    }

    @Override
    public void close() throws IOException {
        dropPieces();
        if (inOrder != null) {
            inOrder.close();
        }
    }
}

package io.dstream.sources.internal.io;

import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.exec.InputFiles;
import io.dstream.internal.exec.RunContext;
import io.dstream.sources.internal.codec.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A local file of lines as far as it reached when it was opened, whatever is appended later. Any other change is a new version.
 * A longer file passes for the same if it still has the same first and last bytes up to that point.
 *
 * <p>A last line with no line end is left out if the file is still being written. That is decided when it is first needed, as
 * late as possible, and then holds for all passes.
 */
final class PinnedFile implements Input {
    private static final int FINGERPRINT_BYTES = 1 << 12;

    /** A file with a longer last line than this is taken for no log, and may not change at all. */
    private static final int LONGEST_OPEN_LINE = 1 << 20;

    /** A file is finished once it has been left alone for so long. */
    private static final long QUIET_MILLIS = 500;

    /** The same for one that is shorter than a writer's buffer, and so can hardly have been cut by one. */
    private static final long QUIET_MILLIS_IF_SHORT = 50;

    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    final FileInput file;
    private final FileVersion opened;
    private final long fingerprint;
    private final long endOfLastLine;

    /** The latest version that is known to start with the opened one. */
    private volatile FileVersion vouchedFor;

    private volatile @Nullable Boolean isBeingWritten;

    private PinnedFile(FileInput file, FileVersion opened, long fingerprint, long endOfLastLine) {
        this.file = file;
        this.opened = opened;
        this.fingerprint = fingerprint;
        this.endOfLastLine = endOfLastLine;
        this.vouchedFor = opened;
    }

    /** Returns a file as it is now, or the file itself if it cannot be pinned. */
    static Input of(FileInput file) throws IOException {
        FileVersion version = file.version();
        // The files of /proc claim to be empty.
        if (!file.canSeek() || version.size() == 0) {
            return file;
        }
        try (RandomAccessFile bytes = new RandomAccessFile(file.path().toFile(), "r")) {
            byte[] tail = bytesBefore(version.size(), FINGERPRINT_BYTES, bytes);
            long end = endOfLastLine(tail, version.size());
            end = end < 0 ? endOfLastLine(bytesBefore(version.size(), LONGEST_OPEN_LINE, bytes), version.size()) : end;
            return end < 0 ? file : new PinnedFile(file, version, fingerprint(tail, version.size(), bytes), end);
        } catch (IOException reportedOnReading) {
            return file;
        }
    }

    private static byte[] bytesBefore(long end, int most, RandomAccessFile file) throws IOException {
        byte[] bytes = new byte[(int) Math.min(end, most)];
        file.seek(end - bytes.length);
        file.readFully(bytes);
        return bytes;
    }

    /** Returns -1 if the last bytes of a file have no line end. */
    private static long endOfLastLine(byte[] tail, long size) {
        for (int end = tail.length; end > 0; end--) {
            if (isLineEnd(tail[end - 1])) {
                long position = size - tail.length + end;
                boolean splitsUtf16 = position % 2 == 1 && end < tail.length && tail[end] == 0;
                return splitsUtf16 ? position + 1 : position;
            }
        }
        return -1;
    }

    private static boolean isLineEnd(int character) {
        return character == '\n' || character == '\r';
    }

    private static long fingerprint(byte[] tail, long size, RandomAccessFile file) throws IOException {
        CRC32C checksum = new CRC32C();
        checksum.update(tail);
        checksum.update(bytesBefore(Math.min(size - tail.length, FINGERPRINT_BYTES), FINGERPRINT_BYTES, file));
        return checksum.getValue();
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public boolean canSeek() {
        return true;
    }

    @Override
    public long size() {
        return opened.size();
    }

    @Override
    public int read(long position, byte[] bytes, int from, int to) throws IOException {
        return file.read(position, bytes, from, from + lengthAt(position, to - from));
    }

    /** Returns how many of the wanted bytes from a position on belong to the opened file. */
    private int lengthAt(long position, int wanted) throws IOException {
        boolean reachesOpenLine = position + wanted > endOfLastLine && endOfLastLine < opened.size();
        long end = reachesOpenLine && isBeingWritten() ? endOfLastLine : opened.size();
        return (int) Math.max(0, Math.min(wanted, end - position));
    }

    @Override
    public InputStream open(Run run) throws IOException {
        InputStream stream = Files.newInputStream(file.path());
        return new BulkInputStream() {
            private long position;

            @Override
            protected int readSome(byte[] bytes, int offset, int length) throws IOException {
                int wanted = lengthAt(position, length);
                int count = wanted == 0 ? -1 : stream.read(bytes, offset, wanted);
                if (!hasOnlyGrown()) {
                    throw ResourceException.changed(name());
                }
                position += Math.max(count, 0);
                RunContext.of(run).countBytesRead(Math.max(count, 0));
                return count;
            }

            @Override
            public void close() throws IOException {
                stream.close();
            }
        };
    }

    @Override
    public synchronized boolean isBeingWritten() throws IOException {
        Boolean decided = isBeingWritten;
        if (decided == null) {
            long quiet = opened.size() < FINGERPRINT_BYTES ? QUIET_MILLIS_IF_SHORT : QUIET_MILLIS;
            long age = System.currentTimeMillis() - TimeUnit.NANOSECONDS.toMillis(opened.modifiedNanos());
            decided = awaitGrowth(quiet - Math.max(age, 0)).size() > opened.size();
            isBeingWritten = decided;
        }
        return decided;
    }

    /** Returns the file as it is once it has grown, or after some time. */
    private FileVersion awaitGrowth(long millis) throws IOException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
        FileVersion now = FileVersion.unnoted(file.path());
        while (now.size() == opened.size() && System.nanoTime() < deadline) {
            LockSupport.parkNanos(POLL_NANOS);
            now = FileVersion.unnoted(file.path());
        }
        return now;
    }

    @Override
    public FileVersion version() throws IOException {
        if (!hasOnlyGrown()) {
            return file.version();
        }
        InputFiles.notePinned(opened);
        return opened;
    }

    private boolean hasOnlyGrown() {
        try {
            FileVersion now = FileVersion.unnoted(file.path());
            if (now.equals(vouchedFor)) {
                return true;
            }
            // An append sets the times of a file before its size.
            now = awaitGrowth(QUIET_MILLIS_IF_SHORT);
            if (now.size() <= opened.size() || !Objects.equals(now.key(), opened.key()) || !startsAsItDid()) {
                return false;
            }
            vouchedFor = now;
            return true;
        } catch (IOException gone) {
            return false;
        }
    }

    private boolean startsAsItDid() throws IOException {
        try (RandomAccessFile bytes = new RandomAccessFile(file.path().toFile(), "r")) {
            byte[] tail = bytesBefore(opened.size(), FINGERPRINT_BYTES, bytes);
            boolean lastRowGoesOn =
                    endOfLastLine < opened.size() && Boolean.FALSE.equals(isBeingWritten) && !isLineEnd(bytes.read());
            return !lastRowGoesOn && fingerprint(tail, opened.size(), bytes) == fingerprint;
        }
    }
}

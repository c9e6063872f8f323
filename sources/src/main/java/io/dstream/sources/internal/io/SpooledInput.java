package io.dstream.sources.internal.io;

import io.dstream.Run;
import io.dstream.internal.exec.Failures;
import io.dstream.internal.exec.FilePaths;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.spill.TempFile;
import io.dstream.sources.internal.codec.BulkInputStream;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** A pipe, made rereadable by keeping what has been read: the start in memory and the rest in a temporary file. */
final class SpooledInput implements Input {
    private static final int IN_MEMORY = 1 << 20;
    private static final long POLL_NANOS = 20_000;

    private final String name;
    private final IOSupplier<InputStream> opener;
    private final byte[] start = new byte[IN_MEMORY];
    private volatile @Nullable InputStream pipe;

    /** What follows the start. Unless it is discarded, its space is freed with this object. */
    private volatile @Nullable TempFile rest;

    private volatile boolean isDiscarded;

    /** A read that failed may have lost bytes, so each later pass must fail there too. */
    private @Nullable Throwable failure;

    private long kept;
    private long consumed;
    private boolean ended;
    private boolean keeping = true;

    /** Many streams never have any bytes available. Only one that has shown otherwise can be known to be silent. */
    private boolean tellsAvailable;

    /** How much had been read when the pipe was last found silent, which spares later passes the wait. */
    private long silentAt = -1;

    SpooledInput(String name, IOSupplier<InputStream> opener) {
        this.name = name;
        this.opener = opener;
    }

    /** It is read through a channel, so that an interrupt ends a wait. The stream of a channel cannot tell what a pipe has. */
    static SpooledInput ofNamedPipe(Path path) {
        return new SpooledInput(path.toString(), () -> {
            if (!FilePaths.isLocal(path) || !Files.isReadable(path)) {
                return ShieldedFiles.newInputStream(path);
            }
            FileInputStream named = new FileInputStream(path.toFile());
            return new FilterInputStream(Channels.newInputStream(named.getChannel())) {
                @Override
                public int available() throws IOException {
                    return named.available();
                }
            };
        });
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean isSpooled() {
        return true;
    }

    @Override
    public synchronized void expectLastPass() {
        keeping = false;
    }

    /** It takes no lock, which a reader may hold for as long as the pipe is silent. */
    @Override
    public void discard() {
        isDiscarded = true;
        TempFile file = rest;
        if (file != null) {
            file.close();
        }
        IOUtils.closeQuietly(pipe);
    }

    @Override
    public InputStream open(Run run) {
        Path tempDir = run.settings().tempDir();
        return new BulkInputStream() {
            private long position;

            @Override
            protected int readSome(byte[] bytes, int offset, int length) throws IOException {
                int count = readAt(position, bytes, offset, length, tempDir);
                position += Math.max(count, 0);
                RunContext.of(run).countBytesRead(Math.max(count, 0));
                return count;
            }

            @Override
            public int available() {
                return keptAfter(position);
            }
        };
    }

    private synchronized int keptAfter(long position) {
        return (int) Math.max(0, Math.min(kept - position, Integer.MAX_VALUE));
    }

    @Override
    public synchronized boolean staysSilentUntil(long deadline) {
        while (!ended && !hasAvailable() && tellsAvailable) {
            if (silentAt == consumed || System.nanoTime() - deadline >= 0) {
                silentAt = consumed;
                return true;
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
        return false;
    }

    private boolean hasAvailable() {
        try {
            boolean hasBytes = pipe != null && pipe.available() > 0;
            tellsAvailable |= hasBytes;
            return hasBytes;
        } catch (IOException cannotTell) {
            tellsAvailable = false;
            return false;
        }
    }

    private synchronized int readAt(long position, byte[] bytes, int offset, int length, Path tempDir)
            throws IOException {
        if (isDiscarded) {
            throw new IOException("it has been closed");
        }
        if (position < kept) {
            return readKept(position, bytes, offset, (int) Math.min(length, kept - position));
        }
        if (position < consumed) {
            throw new IOException("it is a pipe that has already been read. Save it to a file to read it twice");
        }
        if (ended) {
            return -1;
        }
        // The stream of a channel would close for all readers.
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("the thread was interrupted");
        }
        if (pipe == null) {
            pipe = opener.get();
        }
        // What is left of the first bytes shows whether the pipe tells what is available.
        int room = consumed == 0 ? 1 : kept < IN_MEMORY ? IN_MEMORY - (int) kept : length;
        int count = readPipe(pipe, bytes, offset, Math.min(length, room));
        tellsAvailable |= consumed == 0 && hasAvailable();
        if (isDiscarded) {
            throw new IOException("it has been closed");
        }
        if (count < 0) {
            ended = true;
            pipe.close();
            return -1;
        }
        consumed += count;
        if (kept < IN_MEMORY) {
            System.arraycopy(bytes, offset, start, (int) kept, count);
            kept = consumed;
        } else if (keeping) {
            keep(bytes, offset, offset + count, tempDir);
        }
        return count;
    }

    private int readPipe(InputStream from, byte[] bytes, int offset, int length) throws IOException {
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
        try {
            return from.read(bytes, offset, length);
        } catch (Throwable thrown) {
            boolean lostNothing = thrown instanceof InterruptedIOException interrupt && interrupt.bytesTransferred == 0;
            failure = lostNothing ? null : thrown;
            throw thrown;
        }
    }

    private int readKept(long position, byte[] bytes, int offset, int length) {
        if (position >= IN_MEMORY && rest != null) {
            rest.read(position - IN_MEMORY, bytes, offset, offset + length);
            return length;
        }
        int count = Math.min(length, IN_MEMORY - (int) position);
        System.arraycopy(start, (int) position, bytes, offset, count);
        return count;
    }

    private void keep(byte[] bytes, int from, int to, Path tempDir) {
        // After a failure, nothing that follows the gap is kept.
        keeping = false;
        if (rest == null) {
            rest = TempFile.shared("copy of " + name, tempDir);
            if (isDiscarded) {
                discard();
            }
        }
        rest.append(bytes, from, to);
        kept = consumed;
        keeping = true;
    }
}

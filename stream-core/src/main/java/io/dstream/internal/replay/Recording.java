package io.dstream.internal.replay;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.internal.codec.RowStore;
import io.dstream.internal.exec.Failures;
import io.dstream.internal.spill.TempFile;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a stream, which any number of readers share at paces of their own. It reads only as far as one of them has come,
 * and keeps all but the latest few rows in a temporary file. For one thread.
 */
public final class Recording implements AutoCloseable {
    /** Shorter chunks are joined in memory, so a small table needs no file. */
    private static final int BYTES_WORTH_A_BLOCK = 1 << 15;

    private final Dstream input;
    private final Path folder;
    private final ChunkBuffer latest;
    private long latestBytes;
    private @Nullable RowStore store;
    private long storedRows;
    private boolean hasEnded;
    private Pass pass = new Pass();

    /** A reset after a failure starts another pass. Readers that are still in the old one keep failing. */
    private static final class Pass {
        @Nullable
        Throwable failure;
    }

    /** Takes over a stream, and closes it as soon as it has been read. */
    public Recording(Dstream input, Path folder) {
        this.input = input;
        this.folder = folder;
        this.latest = new ChunkBuffer(input.schema());
    }

    /** Returns the rows of a stream, which a reset replays without reading it again. Closing the result closes it. */
    public static Dstream replayable(Dstream input, Run run) {
        Recording recording = new Recording(input, run.settings().tempDir());
        run.atEnd(recording::close);
        return recording.new Reader(true);
    }

    /** Returns a new stream of all rows. */
    public Dstream newReader() {
        return new Reader(false);
    }

    /** Returns the number of rows, or -1 before the end. */
    public long numObs() {
        return hasEnded ? size() : -1;
    }

    private long size() {
        return storedRows + latest.size();
    }

    /** Keeps and returns the next chunk of the input, or returns null at its end. */
    private @Nullable Chunk record() {
        try {
            if (!hasEnded && input.next()) {
                keep(input.chunk());
                return input.chunk();
            }
            input.close();
            hasEnded = true;
            return null;
        } catch (Throwable thrown) {
            pass.failure = thrown;
            throw thrown;
        }
    }

    private void keep(Chunk chunk) {
        long bytes = chunk.byteSize(0, chunk.size());
        if (latestBytes + bytes > BYTES_WORTH_A_BLOCK && latest.size() > 0) {
            store(latest.chunk());
            latest.clear();
            latestBytes = 0;
        }
        if (bytes > BYTES_WORTH_A_BLOCK) {
            store(chunk);
        } else {
            latest.append(chunk, 0, chunk.size());
            latestBytes += bytes;
        }
    }

    private void store(Chunk chunk) {
        if (store == null) {
            store = new RowStore(input.schema(), new TempFile("spill", folder));
        }
        store.add(chunk);
        storedRows += chunk.size();
    }

    private void dropRows() {
        latest.clear();
        latestBytes = 0;
        storedRows = 0;
        if (store != null) {
            store.close();
            store = null;
        }
    }

    @Override
    public void close() {
        try (input) {
            dropRows();
        }
    }

    private final class Reader extends BaseDstream {
        /** Then nobody else moves the input on, so its chunks need no copy. */
        private final boolean isAlone;

        private final ChunkBuffer copy = new ChunkBuffer(input.schema());
        private Pass own = pass;
        private @Nullable Dstream stored;
        private long position;

        Reader(boolean isAlone) {
            super(input.schema());
            this.isAlone = isAlone;
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        protected @Nullable Chunk produce() {
            if (own.failure != null && (own != pass || position == size())) {
                throw Failures.rethrow(own.failure);
            }
            Chunk chunk = position < size() ? replay() : advance();
            position += chunk == null ? 0 : chunk.size();
            return chunk;
        }

        private @Nullable Chunk advance() {
            Chunk fresh = record();
            return fresh == null || isAlone ? fresh : replay();
        }

        private Chunk replay() {
            if (position >= storedRows) {
                copy.clear();
                copy.append(latest.chunk(), (int) (position - storedRows), latest.size());
                return copy.chunk();
            }
            while (stored == null || !stored.next()) {
                stored = Objects.requireNonNull(store).scan(position, storedRows);
            }
            return stored.chunk();
        }

        @Override
        public long numObs() {
            return hasEnded ? size() : input.numObs();
        }

        @Override
        protected void rewind() {
            if (pass.failure != null) {
                dropRows();
                input.reset();
                pass = new Pass();
            }
            own = pass;
            stored = null;
            position = 0;
        }

        @Override
        protected void release() {
            if (isAlone) {
                Recording.this.close();
            }
        }
    }
}

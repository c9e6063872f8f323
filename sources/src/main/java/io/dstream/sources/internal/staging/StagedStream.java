package io.dstream.sources.internal.staging;

import io.dstream.Run;
import io.dstream.internal.exec.Transaction;
import io.dstream.internal.spill.TempFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/**
 * What a job writes on the side to a user's stream. It waits in a temporary file for the job's commit, since a source may be read
 * again, and a stream can take nothing back.
 */
public final class StagedStream implements Closeable {
    private static final int BUFFER_BYTES = 1 << 16;

    private final OutputStream target;
    private final String name;
    private final Transaction transaction;
    private final TempFile draft;
    private boolean isHandedOver;

    public StagedStream(OutputStream target, String name, Run run) {
        this.target = target;
        this.name = name;
        this.transaction = Transaction.of(run);
        this.draft = new TempFile("draft of " + name, run.settings().tempDir());
    }

    /** Returns the unbuffered stream to write to. */
    public OutputStream stream() {
        return draft.appender();
    }

    /** Hands the draft to the transaction, in place of an earlier one for the same stream. */
    public void commit() {
        isHandedOver = true;
        transaction.add(new Publication());
    }

    /** Discards the draft, unless it was committed. */
    @Override
    public void close() {
        if (!isHandedOver) {
            draft.close();
        }
    }

    private final class Publication implements Transaction.Output {
        @Override
        public String name() {
            return name;
        }

        @Override
        public Object place() {
            return target;
        }

        @Override
        public void publish(boolean mayRetract) throws IOException {
            byte[] buffer = new byte[BUFFER_BYTES];
            for (long position = 0; position < draft.size(); position += buffer.length) {
                int count = (int) Math.min(buffer.length, draft.size() - position);
                draft.read(position, buffer, 0, count);
                target.write(buffer, 0, count);
            }
            target.flush();
        }

        @Override
        public void retract() {}

        @Override
        public void close() {
            draft.close();
        }
    }
}

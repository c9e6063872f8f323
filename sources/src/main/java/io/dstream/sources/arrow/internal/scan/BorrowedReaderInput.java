package io.dstream.sources.arrow.internal.scan;

import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.sources.arrow.internal.decode.LoadedBatch;
import io.dstream.sources.arrow.internal.decode.RecordBatches;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/** A user's reader, which cannot go back. */
public final class BorrowedReaderInput implements ArrowInput {
    private final ArrowReader reader;
    private final AtomicBoolean isTaken = new AtomicBoolean();

    public BorrowedReaderInput(ArrowReader reader) {
        this.reader = reader;
    }

    @Override
    public String name() {
        return "the ArrowReader";
    }

    @Override
    public boolean replays() {
        return false;
    }

    @Override
    public RecordBatches open(Run run) {
        return new ReaderBatches(name(), reader, () -> {}, run) {
            private boolean hasStarted;

            @Override
            public @Nullable LoadedBatch load(int[] positions) throws IOException {
                if (!hasStarted) {
                    // A run that is dropped could not have these rows again.
                    run.confirmGuesses();
                    if (isTaken.getAndSet(true)) {
                        throw new ResourceException(
                                "An ArrowReader can be read only once. To read again, give Arrow.from a supplier of readers, or use cache().");
                    }
                    hasStarted = true;
                }
                return super.load(positions);
            }
        };
    }
}

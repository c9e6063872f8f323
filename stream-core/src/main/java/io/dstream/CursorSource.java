package io.dstream;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A user's cursor as a source. */
final class CursorSource implements Source {
    private final Dstream cursor;
    private final AtomicBoolean inUse = new AtomicBoolean();

    CursorSource(Dstream cursor) {
        this.cursor = cursor;
    }

    @Override
    public Schema schema() {
        return cursor.schema();
    }

    @Override
    public boolean runsUserCode(Run run) {
        return true;
    }

    @Override
    public Dstream scan(Request request) {
        if (inUse.getAndSet(true)) {
            throw new CursorInUseException();
        }
        return new Borrowed(request.run());
    }

    private final class Borrowed extends BaseDstream {
        private final Run run;
        private boolean started;

        Borrowed(Run run) {
            super(cursor.schema());
            this.run = run;
        }

        @Override
        protected @Nullable Chunk produce() {
            if (!started) {
                // The cursor is user code, which must not see a run that is then done again.
                run.confirmGuesses();
                cursor.reset();
                started = true;
            }
            if (!cursor.next()) {
                return null;
            }
            Chunk chunk = cursor.chunk();
            if (!chunk.schema().equals(schema())) {
                throw new DataException("A cursor with the columns " + schema() + " gave " + chunk + ".");
            }
            return chunk;
        }

        @Override
        protected void rewind() {
            started = false;
        }

        @Override
        public long numObs() {
            return Math.max(super.numObs(), cursor.numObs());
        }

        @Override
        protected void release() {
            inUse.set(false);
        }
    }
}

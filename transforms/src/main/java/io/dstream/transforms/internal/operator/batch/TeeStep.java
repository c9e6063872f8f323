package io.dstream.transforms.internal.operator.batch;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.Transaction;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import org.jspecify.annotations.Nullable;

/** Passes its rows on, and writes them all to a sink too. */
@SuppressWarnings("serial") // A sink is tied to its machine, so the step cannot be sent to a cluster.
public final class TeeStep implements Step {
    private final Sink sink;
    private final String name;

    /** Takes what the plan calls the sink. */
    public TeeStep(Sink sink, String name) {
        this.sink = sink;
        this.name = name;
    }

    @Override
    public Stage plan(Schema input, Run run) {
        // The batches of a writer take as much room as the morsels of a source.
        MemoryBudget.of(run).countSource();
        return plan(input);
    }

    @Override
    public Stage plan(Schema input) {
        return ScanStage.of(
                input, wanted -> Request.allColumns(input), (rows, request) -> new TeeStream(rows, request.run()));
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return true;
    }

    @Override
    public String describe() {
        return ("tee " + name).strip();
    }

    private final class TeeStream extends FullPassStream {
        private final Transaction transaction;
        private Sink.@Nullable Writer writer;
        private boolean hasBegun;
        private boolean isUncommitted;
        private long rowsRead;

        /** A reset replays the same rows, so the writer goes on from here. */
        private long rowsWritten;

        TeeStream(Dstream input, Run run) {
            super(input, input.schema(), run);
            this.transaction = Transaction.of(run);
        }

        @Override
        @Nullable
        Chunk advance() {
            Chunk chunk = input.next() ? input.chunk() : null;
            if (!hasBegun) {
                hasBegun = true;
                openUnlessWritten();
            }
            rowsRead += chunk == null ? 0 : chunk.size();
            Sink.Writer open = writer;
            if (chunk != null && open != null && rowsRead > rowsWritten) {
                Chunk fresh = chunk.slice(chunk.size() - (int) (rowsRead - rowsWritten), chunk.size());
                transaction.writingAside(() -> open.write(fresh));
                rowsWritten = rowsRead;
            }
            return chunk;
        }

        private void openUnlessWritten() {
            if (transaction.sideWriters().add(TeeStep.this)) {
                isUncommitted = true;
                run.atEnd(this::closeWriter);
                if (!sink.canStartOver() && !sink.confirmsGuesses()) {
                    // Confirming may read ahead, which keeps the rows at hand valid.
                    run.confirmGuesses();
                }
                transaction.writingAside(() -> writer = sink.open(schema(), run));
            }
        }

        @Override
        void forget() {
            rowsRead = 0;
        }

        @Override
        public void commit() {
            if (writer != null) {
                transaction.writingAside(writer::commit);
                isUncommitted = false;
                closeWriter();
            }
        }

        private void closeWriter() {
            if (isUncommitted) {
                transaction.sideWriters().remove(TeeStep.this);
            }
            Sink.Writer open = writer;
            writer = null;
            if (open != null) {
                open.close();
            }
        }
    }
}

package io.dstream.transforms.internal.plan;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.internal.Inference;
import io.dstream.internal.codec.TableFile;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.pipeline.MorselScan;
import io.dstream.internal.pipeline.StreamSequence;
import io.dstream.transforms.internal.operator.learn.DerivedSource;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A source whose first whole pass is kept in a temporary file, which all later passes read.
 *
 * <p>The file's space is freed when this object is closed, or else collected.
 */
public final class CachedSource implements DerivedSource, AutoCloseable {
    private final Source input;

    /** Set only by a pass that reached its end, in a run that is certain to stand. */
    private final AtomicReference<@Nullable TableFile> kept = new AtomicReference<>();

    private volatile boolean isClosed;

    /** The columns that had no fractions, which the file does not tell from declared integers. */
    private volatile Set<String> wholeNumbers = Set.of();

    public CachedSource(Source input) {
        this.input = input;
    }

    @Override
    public Schema schema() {
        TableFile file = keptFile();
        return file == null ? input.schema() : columnsOf(file);
    }

    @Override
    public Schema draftSchema(Run run) {
        TableFile file = within(run).file;
        return file == null ? input.draftSchema(run) : columnsOf(file);
    }

    @Override
    public long estimatedRows(Run run) {
        TableFile file = within(run).file;
        return file == null ? UNKNOWN_ROWS : file.rows();
    }

    @Override
    public boolean runsUserCode(Run run) {
        return readsInput(run) && input.runsUserCode(run);
    }

    @Override
    public Dstream scan(Request request) {
        return MorselScan.of(
                draftSchema(request.run()), new CachePasses(request, within(request.run())), request.run());
    }

    private Schema columnsOf(TableFile file) {
        Set<String> whole = wholeNumbers;
        return file.schema()
                .withFields(file.schema().fields().stream()
                        .map(field -> whole.contains(field.name())
                                ? Inference.WHOLE_NUMBERS.field(field.name(), field.type())
                                : field)
                        .toList());
    }

    @Override
    public Source input() {
        return input;
    }

    boolean readsInput(Run run) {
        return within(run).file == null;
    }

    private @Nullable TableFile keptFile() {
        requireOpen();
        return kept.get();
    }

    private void requireOpen() {
        if (isClosed) {
            throw new ResourceException("Cannot read the cache: it has been closed.");
        }
    }

    @Override
    public void close() {
        isClosed = true;
        TableFile file = kept.getAndSet(null);
        if (file != null) {
            file.close();
        }
    }

    private RunState within(Run run) {
        return RunContext.of(run).stateOf(this, RunState.class, RunState::new);
    }

    @Override
    public int chunkSize() {
        return input.chunkSize();
    }

    @Override
    public Settings settings() {
        return input.settings();
    }

    @Override
    public String toString() {
        return "cache of earlier steps";
    }

    /** A run keeps to the types that it planned with, whatever another run has kept since. */
    private final class RunState {
        @Nullable
        TableFile file = keptFile();
    }

    /** The one stream of each pass: the input while it is being kept, and after that the file. */
    private final class CachePasses implements StreamSequence {
        private final Request request;
        private final RunState state;
        private Dstream rows;
        private boolean replaying;
        private boolean isGiven;

        CachePasses(Request request, RunState state) {
            TableFile file = state.file;
            this.request = request;
            this.state = state;
            this.replaying = file != null;
            this.rows = file == null ? new Recorder(request, state) : file.scan(request);
        }

        @Override
        public @Nullable Dstream next() {
            boolean wasGiven = isGiven;
            isGiven = true;
            return wasGiven ? null : rows;
        }

        @Override
        public long numObs() {
            TableFile file = state.file;
            return file != null && request.ranges().isEmpty() ? file.rows() : rows.numObs();
        }

        @Override
        public void rewind() {
            isGiven = false;
            TableFile file = state.file;
            if (replaying || file == null) {
                rows.reset();
            } else {
                rows.close();
                rows = file.scan(request);
                replaying = true;
            }
        }

        @Override
        public void close() {
            rows.close();
        }
    }

    private final class Recorder extends BaseDstream {
        private final Request request;
        private final Run run;
        private final RunState state;
        private final Dstream rows;
        private @Nullable TemporaryTable recording;

        Recorder(Request request, RunState state) {
            super(draftSchema(request.run()));
            this.request = request;
            this.run = request.run();
            this.state = state;
            this.rows = input.scan(Request.all(input, run));
        }

        @Override
        protected @Nullable Chunk produce() {
            requireOpen();
            Chunk chunk = rows.next() ? rows.chunk() : null;
            recording = recording == null ? new TemporaryTable(schema(), run) : recording;
            if (chunk == null) {
                keep(recording.finish());
                recording = null;
                return null;
            }
            recording.write(chunk);
            return onlyRequested(chunk);
        }

        /** Steps keep their buffers across a reset, so the first pass must have the same columns as the file gives. */
        private Chunk onlyRequested(Chunk chunk) {
            Column[] columns = new Column[numVar()];
            request.columns().stream().forEach(position -> columns[position] = chunk.column(position));
            return Chunk.of(schema(), chunk.size(), columns, schema().isSegmented() ? chunk.segments() : null);
        }

        private void keep(TableFile file) {
            state.file = file;
            wholeNumbers = schema().fields().stream()
                    .filter(Inference::mayGetFractions)
                    .map(Field::name)
                    .collect(Collectors.toSet());
            run.whenConfirmed(() -> {
                if (kept.compareAndSet(null, file) && isClosed) {
                    CachedSource.this.close();
                }
            });
            run.atEnd(() -> {
                if (!file.equals(kept.get())) {
                    file.close();
                }
            });
        }

        @Override
        public long numObs() {
            return Math.max(super.numObs(), rows.numObs());
        }

        @Override
        protected void rewind() {
            discardRecording();
            rows.reset();
        }

        @Override
        protected void release() {
            try {
                discardRecording();
            } finally {
                rows.close();
            }
        }

        private void discardRecording() {
            if (recording != null) {
                recording.discard();
                recording = null;
            }
        }
    }
}

package io.dstream.sources.internal.staging;

import io.dstream.internal.exec.FilePaths;
import io.dstream.internal.exec.Transaction;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder that is whole or absent: it is drafted beside its place, and its {@link Transaction} publishes it. For
 * another file system than the default, it is drafted in the temporary folder, and then uploaded.
 */
abstract class StagedOutput implements Closeable {
    /** The outputs being written to each place. Of two, such as a result and its bad rows, one would be lost. */
    private static final Map<Path, List<StagedOutput>> CLAIMS = new HashMap<>();

    final Path target;
    final StagingArea staging;

    /** Null on the default file system. */
    final @Nullable Upload upload;

    /** Whether it builds on the old file. */
    boolean isAppending;

    private final String name;
    private final Transaction transaction;
    private final @Nullable Object sideOwner;
    private final boolean isResult;
    private final Publication publication = new Publication();

    /** All that claim this place, which publish in turns. */
    private final List<StagedOutput> rivals;

    private boolean isHandedOver;

    /** Starts the output of a sink or, given an owner, something that a run writes on the side. */
    StagedOutput(Path path, Path target, Transaction transaction, @Nullable Object sideOwner) throws IOException {
        this.name = path.toString();
        this.target = target;
        this.transaction = transaction;
        this.sideOwner = sideOwner;
        this.isResult = sideOwner == null && transaction.isWritingResult();
        // Checked again on the commit, when all inputs are known. Most are by now, which spares the wait.
        transaction.inputs().requireSparedBy(publication);
        upload = FilePaths.isLocal(target) ? null : new Upload(target);
        rivals = claim();
        try {
            staging = upload == null ? StagingArea.beside(target) : stageIn(transaction.tempDir());
        } catch (IOException | RuntimeException failure) {
            unclaim();
            throw failure;
        }
    }

    private StagingArea stageIn(Path tempDir) throws IOException {
        try {
            return StagingArea.beside(tempDir.toRealPath().resolve(StagingArea.DRAFT));
        } catch (IOException failure) {
            throw new IOException("its draft cannot be made in the temporary folder " + tempDir, failure);
        }
    }

    /** Waits for other processes that build on the old output. Without locks, the commit can only notice their changes. */
    final void awaitTurn() throws IOException {
        if (upload == null) {
            staging.awaitTurn(target);
        }
    }

    /** Returns the transaction for the output of a sink. The parts of a drafted folder are published with it. */
    static Transaction transactionFor(Path path) {
        Transaction current = Transaction.current();
        return current == null || StagingArea.isInside(path) ? Transaction.ofOneRun() : current;
    }

    private List<StagedOutput> claim() throws FileSystemException {
        synchronized (CLAIMS) {
            for (Path place : CLAIMS.keySet()) {
                if (!place.equals(target) && (FilePaths.isWithin(place, target) || FilePaths.isWithin(target, place))) {
                    throw new FileSystemException(
                            name,
                            null,
                            "the output " + place
                                    + " is being written too, and one would lie inside the other. Keep them apart");
                }
            }
            List<StagedOutput> claimants = CLAIMS.computeIfAbsent(target, place -> new ArrayList<>());
            // One owner writes the same thing again when its source is read twice.
            if (!claimants.isEmpty() && (sideOwner == null || !Objects.equals(claimants.get(0).sideOwner, sideOwner))) {
                throw new FileSystemException(name, null, "another output is being written there. Name another file");
            }
            claimants.add(this);
            return claimants;
        }
    }

    private void unclaim() {
        synchronized (CLAIMS) {
            if (rivals.remove(this) && rivals.isEmpty()) {
                CLAIMS.remove(target);
            }
        }
    }

    /** Makes the draft final. */
    abstract void complete() throws IOException;

    /** Renames the draft to the target. */
    abstract void takeName(boolean mayRetract) throws IOException;

    /** Hands the output to its transaction, which gives it its name now or with the job's other outputs. */
    public final void commit() throws IOException {
        if (sideOwner == null) {
            complete();
            isHandedOver = true;
            transaction.addResult(publication);
        } else {
            commitInto(transaction);
        }
    }

    /** Hands over this output and one that describes it, to take their names together. */
    public final void commitWith(StagedFile description) throws IOException {
        ((StagedOutput) description).commitInto(transaction);
        commit();
    }

    private void commitInto(Transaction shared) throws IOException {
        complete();
        isHandedOver = true;
        shared.add(publication);
    }

    /** Discards the output, unless it was committed. */
    @Override
    public void close() throws IOException {
        if (!isHandedOver) {
            publication.close();
        }
    }

    private final class Publication implements Transaction.FileOutput {
        @Override
        public String name() {
            return name;
        }

        @Override
        public Path target() {
            return target;
        }

        @Override
        public boolean isResult() {
            return isResult;
        }

        @Override
        public boolean isAppending() {
            return isAppending;
        }

        @Override
        public void publish(boolean mayRetract) throws IOException {
            synchronized (rivals) {
                staging.publish(() -> takeName(mayRetract));
            }
        }

        @Override
        public void retract() throws IOException {
            if (upload == null) {
                staging.takeBack(target);
            } else {
                upload.retract();
            }
        }

        @Override
        public void close() throws IOException {
            unclaim();
            try (upload) {
                staging.close();
            }
        }
    }
}

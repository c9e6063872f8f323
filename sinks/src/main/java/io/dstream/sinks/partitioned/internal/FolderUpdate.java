package io.dstream.sinks.partitioned.internal;

import io.dstream.Field;
import io.dstream.Place;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.internal.append.ColumnsByName;
import io.dstream.sources.internal.staging.StagedFolder;
import io.dstream.sources.partitioned.internal.FolderNote;
import io.dstream.sources.partitioned.internal.HiveNames;
import io.dstream.spi.Diagnostic;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Drafts the next state of a folder: the new files and, as the {@link PartitionWriteMode} says, links to the old ones. */
public final class FolderUpdate implements Closeable {
    private static final int NAMED_PARTITIONS = 5;

    private final Path target;
    private final PartitionWriteMode mode;
    private final String extension;
    private final StagedFolder draft;
    private final ExistingFolder old;
    /** The old partitions that were written again. */
    private final Set<Path> rewritten = new HashSet<>();

    private @Nullable Long fingerprintAtStart;

    public FolderUpdate(Path target, PartitionWriteMode mode, String extension) throws IOException {
        this.target = target;
        this.mode = mode;
        this.extension = extension;
        this.draft = new StagedFolder(target, this::requireUnchanged);
        try {
            draft.excludeOtherWriters();
            this.old = new ExistingFolder(target, mode);
            fingerprintAtStart = old.fingerprint;
            if (mode.keepsOldFiles()) {
                old.makeFoldersIn(draft.path());
            }
        } catch (IOException | RuntimeException failure) {
            IOUtils.closeQuietly(draft);
            throw failure;
        }
    }

    /** Until the folder has been looked at, which waits for other writers, there is nothing to hold it to. */
    private void requireUnchanged(Path folder) throws IOException {
        if (fingerprintAtStart != null && FolderNote.fingerprintOf(folder) != fingerprintAtStart) {
            throw new FileSystemException(folder.toString(), null, "it changed during the run. Run again");
        }
    }

    /** Returns how the new rows fit those that stay, if any do, or throws if they cannot share the folder. */
    public Optional<ColumnsByName> match(Schema added, List<String> keys, Sink format, Run run) {
        List<Path> partitions = old.partitions();
        if (!mode.keepsOldFiles() || partitions.isEmpty()) {
            return Optional.empty();
        }
        Schema before = old.note.orElseThrow().columns();
        List<String> oldKeys = new ArrayList<>();
        partitions.get(0).forEach(level -> oldKeys.add(HiveNames.column(level)));
        requireSame(
                oldKeys.stream()
                        .map(before::find)
                        .toList()
                        .equals(keys.stream().map(before::find).toList()),
                "it is partitioned by " + Messages.list(oldKeys) + ", not by " + Messages.list(keys));
        String oldExtension = old.extension(partitions.get(0));
        requireSame(
                extension.equalsIgnoreCase(oldExtension),
                "its files are of the format " + Messages.visible(oldExtension) + ", not " + extension);
        Optional<ExistingRows> rows = ExistingRows.in(target, format);
        ColumnsByName columns = rows.isEmpty()
                ? new ColumnsByName(before, added, target)
                : ColumnsByName.after(rows.get()::table, before, added, target);
        List<Field> widened = before.fields().stream()
                .filter(field -> !columns.schema().field(field.name()).type().equals(field.type()))
                .toList();
        for (Field field : widened) {
            Type type = columns.schema().field(field.name()).type();
            // A key that is spelt in another way would get a second folder.
            if (oldKeys.contains(field.name()) && !type.isInteger() && !columns.wasAllNull(field.name())) {
                throw columns.unlike(field, added.field(field.name()));
            }
        }
        if (!widened.isEmpty()) {
            rows.orElseThrow(() -> columns.unlike(
                            widened.get(0), added.field(widened.get(0).name())))
                    .requireUnchangedBy(columns, run);
            run.notice("The new rows widen "
                    + Messages.list(widened.stream().map(Field::name).toList()) + " in "
                    + Messages.visible(target.toString()) + ". Its earlier files keep their types, so tell other"
                    + " programs to unite them by name.");
        }
        columns.reportGaps(run);
        return Optional.of(columns);
    }

    private void requireSame(boolean isSame, String difference) {
        if (!isSame) {
            throw new PlanException(Diagnostic.of("Cannot add rows to " + Messages.visible(target.toString()) + ": "
                            + difference + ". Write them as the others were written.")
                    .at(Place.of(target.toString())));
        }
    }

    /** Returns the hidden folder that is being filled. */
    Path path() {
        return draft.path();
    }

    PartitionFolders keyFolders(int[] keys, Run run) {
        return new PartitionFolders(
                draft.path(),
                keys,
                folder -> mode.keepsOldFiles() ? old.find(folder).map(ExistingFolder::inDraft) : Optional.empty(),
                run);
    }

    /** Returns where to write the new rows of a partition, which is named by its path within the folder. */
    Path fileIn(Path partition) {
        Optional<Path> before = old.find(partition);
        before.ifPresent(rewritten::add);
        int number =
                mode == PartitionWriteMode.APPEND ? before.map(old::nextPart).orElse(0) : 0;
        return draft.path().resolve(partition).resolve(partName(number));
    }

    /** Returns where to write a table with no rows, unless old rows stay. With no key to name a folder, it lies at the top. */
    Optional<Path> fileOfNoRows() {
        boolean oldRowsStay = mode.keepsOldFiles() && !old.partitions().isEmpty();
        return oldRowsStay ? Optional.empty() : Optional.of(draft.path().resolve(partName(0)));
    }

    private String partName(int number) {
        // Padded, so that the order of names is that of writing.
        return (number == 0 ? "part-0" : String.format(Locale.ROOT, "part-%06d", number)) + "." + extension;
    }

    /** Completes the folder of a table with some columns, and hands it over to be published. */
    void commit(Schema columns) throws IOException {
        if (mode == PartitionWriteMode.LOSE_NO_PARTITION) {
            requireNoneVanishes();
        }
        if (mode.keepsOldFiles()) {
            old.carryOver(draft, mode == PartitionWriteMode.REPLACE_PARTITIONS ? rewritten : Set.of());
        }
        // What others had changed stays unaccounted for, so that a later write does not take it for its own.
        new FolderNote(FolderNote.fingerprintOf(draft, target) - old.foreignChanges(), columns).write(draft.path());
        draft.commit();
    }

    private void requireNoneVanishes() {
        List<String> lost = old.partitions().stream()
                .filter(partition -> !rewritten.contains(partition))
                .map(Path::toString)
                .toList();
        if (!lost.isEmpty()) {
            throw new PlanException(Diagnostic.of(
                            "Writing " + Messages.visible(target.toString()) + " would delete "
                                    + Messages.count(lost.size(), "partition") + " with no new rows: "
                                    + Messages.list(lost.subList(0, Math.min(lost.size(), NAMED_PARTITIONS)))
                                    + (lost.size() > NAMED_PARTITIONS ? " and others" : "")
                                    + ". Choose with ",
                            Remedy.of("mode", "a method of PartitionedSink"),
                            ": ",
                            mode("append", "append()"),
                            " adds the rows, ",
                            mode("replace-partitions", "replacePartitions()"),
                            " replaces only the partitions that have new rows, and ",
                            mode("overwrite", "overwrite()"),
                            " deletes all the old ones.")
                    .at(Place.of(target.toString())));
        }
    }

    private static Remedy mode(String value, String method) {
        return new Remedy("mode", value, method);
    }

    @Override
    public void close() throws IOException {
        draft.close();
    }
}

package io.dstream.sinks.partitioned.internal;

import io.dstream.internal.exec.FilePaths;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.sources.internal.listing.MarkerFiles;
import io.dstream.sources.internal.staging.StagedFolder;
import io.dstream.sources.partitioned.internal.FolderNote;
import io.dstream.sources.partitioned.internal.HiveNames;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a folder of partitions holds before a write. Its paths are relative to it, and of the default file system, as drafts are. */
final class ExistingFolder {
    private static final Pattern PART = Pattern.compile("part-(\\d{1,9})\\.(.+)");
    private static final Path ROOT = Path.of("");

    final Optional<FolderNote> note;
    final long fingerprint;

    private final Path root;
    /** Every folder, parents first, with the names of its files. */
    private final SortedMap<Path, List<String>> files = new TreeMap<>();
    /** The folders of keys, by their usual spelling. */
    private final Map<String, Path> bySpelling = new HashMap<>();

    /** Throws unless the folder is absent, empty, or one that dstream wrote and may now change in some mode. */
    ExistingFolder(Path folder, PartitionWriteMode mode) throws IOException {
        boolean exists = ShieldedFiles.isDirectory(folder);
        this.root = exists ? FilePaths.realPath(folder) : folder;
        this.note = exists ? FolderNote.read(root) : Optional.empty();
        List<Path> entries = exists ? ShieldedFiles.walk(root) : List.of();
        this.fingerprint = FolderNote.fingerprintOf(root, entries, root);
        // Old files that are kept may have been pruned or joined by others, since none of those is deleted.
        if (foreignChanges() != 0 && (note.isEmpty() || !mode.keepsOldFiles())) {
            String problem = note.isEmpty()
                    ? "it holds files that dstream did not write as partitions"
                    : "files in it were added, removed or changed since dstream wrote it";
            throw new FileSystemException(root.toString(), null, problem + ". Name another folder, or empty it");
        }
        entries.forEach(this::add);
    }

    /** Returns the part of the fingerprint that is not of dstream's making. */
    long foreignChanges() {
        return fingerprint - note.map(FolderNote::fingerprint).orElse(0L);
    }

    /** A part in Bcols is a folder, but counts as one file. */
    private void add(Path entry) {
        if (entry.equals(root)) {
            files.put(ROOT, new ArrayList<>());
            return;
        }
        String name = String.valueOf(entry.getFileName());
        List<String> siblings = files.get(relative(Objects.requireNonNull(entry.getParent())));
        if (siblings == null || FolderNote.isPiece(entry)) {
            return;
        }
        if ((PART.matcher(name).matches() && !MarkerFiles.namesKey(entry))
                || !ShieldedFiles.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            siblings.add(name);
            return;
        }
        Path folder = relative(entry);
        files.put(folder, new ArrayList<>());
        if (isOfKeys(folder)) {
            bySpelling.put(HiveNames.usualSpelling(folder), folder);
        }
    }

    private Path relative(Path folder) {
        return FilePaths.resolve(ROOT, root.relativize(folder));
    }

    private static boolean isOfKeys(Path folder) {
        for (Path name : folder) {
            if (!MarkerFiles.namesKey(name)) {
                return false;
            }
        }
        return true;
    }

    /** Returns the innermost folders, which have rows. */
    List<Path> partitions() {
        return files.keySet().stream()
                .filter(folder -> isOfKeys(folder) && !parts(folder).isEmpty())
                .toList();
    }

    private List<Matcher> parts(Path folder) {
        return files.getOrDefault(folder, List.of()).stream()
                .map(PART::matcher)
                .filter(Matcher::matches)
                .toList();
    }

    String extension(Path partition) {
        return parts(partition).stream()
                .map(part -> part.group(2))
                .sorted()
                .findFirst()
                .orElseThrow();
    }

    /** Returns the folder of some keys, however its name was escaped. */
    Optional<Path> find(Path folder) {
        return Optional.ofNullable(bySpelling.get(HiveNames.usualSpelling(folder)));
    }

    /** Returns a number that is above those of all the files of a partition. */
    int nextPart(Path partition) {
        return parts(partition).stream()
                .mapToInt(part -> Integer.parseInt(part.group(1)) + 1)
                .max()
                .orElse(0);
    }

    /** Makes all the folders again, empty, so that a new name that the file system takes for an old one is noticed. */
    void makeFoldersIn(Path draft) throws IOException {
        for (Path folder : files.keySet()) {
            Files.createDirectories(draft.resolve(inDraft(folder)));
        }
    }

    /** Returns where a folder goes in the next state. Beside new names, pandas would skip the old in silence. */
    static Path inDraft(Path folder) {
        Path renamed = ROOT;
        for (Path name : folder) {
            renamed = MarkerFiles.namesKey(name)
                    ? renamed.resolve(HiveNames.readableByOthers(name.toString()))
                    : renamed.resolve(name);
        }
        return renamed;
    }

    /** Puts all files in a draft, except the parts of some partitions, and that of a table with no rows. */
    void carryOver(StagedFolder draft, Set<Path> replaced) throws IOException {
        for (Map.Entry<Path, List<String>> folder : files.entrySet()) {
            boolean isReplaced = replaced.contains(folder.getKey());
            boolean losesParts =
                    isReplaced || (folder.getKey().equals(ROOT) && partitions().isEmpty());
            for (String name : folder.getValue()) {
                Path file = folder.getKey().resolve(name);
                boolean isPart = PART.matcher(name).matches();
                if (isReplaced && !isPart && !name.startsWith(".") && !name.startsWith("_")) {
                    throw new FileSystemException(
                            root.toString(), null, "dstream did not write " + file + ", so it will not replace it");
                }
                if (!isPart || !losesParts) {
                    draft.carryOver(file, inDraft(folder.getKey()).resolve(name));
                }
            }
        }
    }
}

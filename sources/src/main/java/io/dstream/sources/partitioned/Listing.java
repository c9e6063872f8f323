package io.dstream.sources.partitioned;

import io.dstream.DataException;
import io.dstream.internal.exec.FilePaths;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import io.dstream.sources.Glob;
import io.dstream.sources.internal.io.FileLists;
import io.dstream.sources.internal.listing.MarkerFiles;
import io.dstream.sources.internal.listing.TableLogs;
import io.dstream.sources.internal.zip.ZipPaths;
import io.dstream.sources.partitioned.internal.HiveNames;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The data files that some names of files, globs or folders stand for, with the keys that {@code COL=value} folders give
 * them. It is immutable. One folder has the keys below it, and one plain file has none. A zip archive stands for the one
 * file in it.
 */
public final class Listing {
    private final String description;
    private final List<Path> files;
    private final List<String> notices;
    /** The index in each file's path of the first name that may be a key. */
    private final int firstKey;
    /** The folder, if just one was named. */
    private final @Nullable Path folder;

    private Listing(List<String> names, List<Path> files, List<String> notices, int firstKey, @Nullable Path folder) {
        this.description = Messages.list(names);
        List<Path> entered = files.stream().map(ZipPaths::enter).toList();
        this.files = FileLists.atLeastOne(names.size() == 1 ? FileLists.foundBy(description, entered) : entered);
        this.notices = List.copyOf(notices);
        this.firstKey = firstKey;
        this.folder = folder;
    }

    /** Finds the files for some names, such as {@code trips/year=202[45]}, in the order of the names. */
    public static Listing of(String... names) {
        return of(FileSystems.getDefault(), names);
    }

    /** Finds the files for some names on any file system. */
    public static Listing of(FileSystem fileSystem, String... names) {
        return of(Arrays.stream(names).map(name -> Glob.of(fileSystem, name)).toList());
    }

    /** Finds the files for a path of any file system. Unless it exists, its name is taken for a glob. */
    public static Listing of(Path path) {
        return of(List.of(Glob.of(path)));
    }

    private static Listing of(List<Glob> globs) {
        List<String> names = globs.stream().map(Glob::toString).toList();
        if (globs.size() == 1 && globs.get(0).isPlain()) {
            Path path = globs.get(0).base();
            return isFolder(path) ? ofFolder(path) : new Listing(names, List.of(path), List.of(), depth(path), null);
        }
        int common = commonDepth(globs);
        List<Path> files = new ArrayList<>();
        List<String> notices = new ArrayList<>();
        TableLogs logs = new TableLogs();
        for (Glob glob : globs) {
            if (!glob.isPlain()) {
                files.addAll(glob.files(notices::add));
            } else if (isMarkerOrInOne(glob.base(), common)) {
                // A shell has made the list of a glob, and knows no markers.
                logs.refuseAbove(glob.base());
            } else if (isFolder(glob.base())) {
                files.addAll(FolderWalk.files(glob.base(), notices::add));
            } else {
                logs.refuseAbove(glob.base());
                files.add(glob.base());
            }
        }
        while (common > 0 && MarkerFiles.namesKey(globs.get(0).base().getName(common - 1))) {
            common--;
        }
        return new Listing(names, files, notices, common, null);
    }

    static Listing ofFolder(Path folder) {
        List<String> notices = new ArrayList<>();
        List<Path> files = FolderWalk.files(folder, notices::add);
        return new Listing(List.of(folder.toString()), files, notices, depth(folder), folder);
    }

    private static boolean isFolder(Path path) {
        return ShieldedFiles.isDirectory(path) && !MarkerFiles.isBcols(path);
    }

    private static int depth(Path path) {
        return path.toString().isEmpty() ? 0 : path.getNameCount();
    }

    /** Returns how many folders all names start with. */
    private static int commonDepth(List<Glob> globs) {
        int common = globs.isEmpty() ? 0 : Integer.MAX_VALUE;
        for (Glob glob : globs) {
            Path base = glob.base();
            int limit = Math.min(common, depth(base) - (glob.isPlain() ? 1 : 0));
            common = 0;
            while (common < limit
                    && base.getName(common).equals(globs.get(0).base().getName(common))) {
                common++;
            }
        }
        return common;
    }

    private static boolean isMarkerOrInOne(Path path, int from) {
        return Files.exists(path)
                && (MarkerFiles.isMarker(path)
                        || IntStream.range(from, depth(path) - 1)
                                .mapToObj(path::getName)
                                .anyMatch(MarkerFiles::isMarker));
    }

    /** Returns the files, in the order of reading. */
    public List<Path> files() {
        return files;
    }

    /** Tells whether it takes {@link Partitioned} to read all there is: whether this is a folder, or a file has a key. */
    public boolean isPartitioned() {
        return folder != null
                || files.stream().anyMatch(file -> !keyFolders(file).isEmpty());
    }

    /** Tells of what was left out that may be data, and lets the outputs of the job in hand be checked against the files. */
    public void announce(Consumer<String> listener) {
        notices.forEach(listener);
        FileLists.noteTable(files);
    }

    /** Returns a folder as it is now. The matches of a glob stay those that were first found. */
    Listing current() {
        return folder == null ? this : ofFolder(folder);
    }

    /** Returns the folders above a file that give it keys, by their columns from the outermost in. */
    Map<String, Path> keyFolders(Path file) {
        Map<String, Path> keys = new LinkedHashMap<>();
        for (int index = firstKey; index < file.getNameCount() - 1; index++) {
            if (MarkerFiles.namesKey(file.getName(index))) {
                Path root = file.getRoot();
                Path above = root == null ? file.subpath(0, index + 1) : root.resolve(file.subpath(0, index + 1));
                keys.put(newColumn(above, keys.keySet()), above);
            }
        }
        return keys;
    }

    /** Returns the column that a folder names, which none of those above it may. */
    static String newColumn(Path folder, Collection<String> above) {
        // Java puts this mark for bytes that it cannot decode, which would make different values one.
        if (folder.toString().contains("\uFFFD")
                && FilePaths.isLocal(folder)
                && !folder.toFile().exists()) {
            throw new DataException(Messages.aboutFile(
                    folder,
                    ": the name of this folder is not UTF-8, or the locale is not. Rename it, or set LC_ALL=C.UTF-8."));
        }
        String column = HiveNames.column(folder);
        if (above.contains(column)) {
            throw new DataException(Messages.aboutFile(
                            folder, " names the column " + Messages.quote(column) + " twice. Move or rename it.")
                    .inColumn(column));
        }
        return column;
    }

    @Override
    public String toString() {
        return description;
    }
}

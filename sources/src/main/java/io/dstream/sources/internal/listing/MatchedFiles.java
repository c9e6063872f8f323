package io.dstream.sources.internal.listing;

import io.dstream.Place;
import io.dstream.ResourceException;
import io.dstream.internal.exec.FilePaths;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.StreamSupport;

/** The files that a glob or a folder stands for, each once, and what it matches besides. */
public final class MatchedFiles {
    private final String glob;
    private final Path base;
    private final Path realBase;
    /** Those with no link between the base and themselves. */
    private final Set<Path> plain = new HashSet<>();
    /** The others, with their real paths. */
    private final SortedMap<Path, Path> linked = new TreeMap<>();

    private final SortedSet<Path> repeats = new TreeSet<>();
    private final SortedSet<Path> folders = new TreeSet<>();

    /** Starts with none of the files that a glob or a folder stands for, all of which lie below a base. */
    public MatchedFiles(String glob, Path base) {
        this.glob = glob;
        this.base = base;
        realBase = realPath(base);
    }

    /** Resolves the links in as much of a path as exists. */
    static Path realPath(Path path) {
        Path absolute = path.toAbsolutePath();
        try {
            return FilePaths.realPath(absolute);
        } catch (IOException absent) {
            Path parent = absolute.getParent();
            return parent == null
                    ? absolute
                    : realPath(parent).resolve(absolute.getFileName()).normalize();
        }
    }

    /** Takes note of a file, and of whether a link below the base leads to it. */
    public void add(Path file, boolean isLinked) {
        if (isLinked) {
            linked.put(file, realPath(file));
        } else {
            plain.add(file);
        }
    }

    /** Takes note of a link to what is read under another name. */
    void addRepeat(Path link) {
        repeats.add(link);
    }

    /** Takes note of a folder that matches, though nothing in it does. */
    void addFolder(Path folder) {
        folders.add(folder);
    }

    /** Returns the files in order of name, and throws if there are none. */
    public List<Path> files() {
        List<Path> files = new ArrayList<>(plain);
        Set<List<Object>> taken = new HashSet<>();
        for (Map.Entry<Path, Path> link : linked.entrySet()) {
            Path real = link.getValue();
            boolean isPlainToo = real.startsWith(realBase) && plain.contains(base.resolve(realBase.relativize(real)));
            // A store that keeps equal files once may link the same one into several partitions.
            if (!isPlainToo && taken.add(List.of(real, keyFolders(link.getKey())))) {
                files.add(link.getKey());
            } else {
                repeats.add(link.getKey());
            }
        }
        if (files.isEmpty()) {
            throw new ResourceException(Diagnostic.of("No file matches " + Messages.visible(glob) + ". "
                            + (folders.isEmpty()
                                    ? "Check the path."
                                    : "Only folders do: add /* for the files in them."))
                    .as(ResourceException.Kind.FILE_NOT_FOUND)
                    .about(glob)
                    .at(Place.of(glob)));
        }
        files.sort(null);
        return List.copyOf(files);
    }

    private static List<Path> keyFolders(Path file) {
        return StreamSupport.stream(file.spliterator(), false)
                .filter(MarkerFiles::namesKey)
                .toList();
    }

    /** Returns what to tell the user of matches that are not among the {@link #files}. */
    public List<String> notices() {
        List<String> notices = new ArrayList<>();
        if (!repeats.isEmpty()) {
            notices.add(leavesOut("links to what it finds under another name", repeats) + ".");
        }
        if (!folders.isEmpty()) {
            notices.add(leavesOut("folders", folders) + ". Use ** to read the files in them too.");
        }
        return notices;
    }

    private String leavesOut(String what, Set<Path> paths) {
        return Messages.visible(glob) + " leaves out " + what + ": "
                + Messages.list(paths.stream().map(Path::toString).toList());
    }
}

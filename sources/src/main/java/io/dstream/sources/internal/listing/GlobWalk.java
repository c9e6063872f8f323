package io.dstream.sources.internal.listing;

import io.dstream.ResourceException;
import io.dstream.internal.exec.FilePaths;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.zip.ZipArchive;
import io.dstream.sources.internal.zip.ZipPaths;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;

/** One search for the matches of a glob. It opens only the folders that may hold one. */
public final class GlobWalk {
    /** A folder, and the states of the glob at the start of the names in it. */
    private record Visit(Path folder, Path real, BitSet states, boolean isLinked) {}

    private final String glob;
    private final GlobAutomaton automaton;
    private final MatchedFiles matches;
    /** Links come last, so that a folder is found under its own name if it can be, and else under a short one. */
    private final Queue<Visit> pending = new PriorityQueue<>(Comparator.comparing(Visit::isLinked)
            .thenComparingInt(visit -> visit.folder.getNameCount())
            .thenComparing(Visit::folder));

    /** Searches for a glob whose first characters, up to an index, are the plain name of a folder. */
    public GlobWalk(String glob, int baseLength, Path base) {
        this.glob = glob;
        automaton = new GlobAutomaton(glob, baseLength);
        matches = new MatchedFiles(glob, base);
        Path archive = ZipPaths.archiveOf(base);
        if (archive != null) {
            searchArchive(archive, base);
            return;
        }
        pending.add(new Visit(base, MatchedFiles.realPath(base), automaton.start(), false));
        Map<Path, BitSet> tried = new HashMap<>();
        while (!pending.isEmpty()) {
            Visit visit = pending.remove();
            // Each state is tried once in each folder, which ends loops of links and bounds mazes of them.
            BitSet before = tried.computeIfAbsent(visit.real, real -> new BitSet());
            visit.states.andNot(before);
            before.or(visit.states);
            if (visit.states.isEmpty()) {
                matches.addRepeat(visit.folder);
            } else {
                list(visit);
            }
        }
    }

    private void searchArchive(Path archive, Path base) {
        for (String name : new ZipArchive(archive).names()) {
            Path file = archive.resolve(name);
            if (file.equals(base) || !file.startsWith(base)) {
                continue;
            }
            BitSet states = null;
            for (Path part : base.relativize(file)) {
                states = after(
                        states == null ? automaton.start() : automaton.advance(states, "/", 0), base.resolve(part));
            }
            if (states != null && automaton.accepts(states)) {
                matches.add(file, false);
            }
        }
    }

    private void list(Visit visit) {
        if (!ShieldedFiles.isDirectory(visit.folder)) {
            return;
        }
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(visit.folder)) {
            if (FilePaths.isLocal(visit.folder) && !Files.isExecutable(visit.folder)) {
                // Its names can be listed, but its folders would pass for files.
                throw new AccessDeniedException(visit.folder.toString());
            }
            entries.forEach(entry -> examine(entry, visit));
        } catch (DirectoryIteratorException failure) {
            throw unreadable(visit.folder, Objects.requireNonNull(failure.getCause()));
        } catch (IOException failure) {
            throw unreadable(visit.folder, failure);
        }
    }

    private ResourceException unreadable(Path folder, IOException failure) {
        return new ResourceException(
                Messages.visible("list " + folder + ", which may hold files that match " + glob), failure);
    }

    private void examine(Path entry, Visit visit) {
        BitSet states = after(visit.states, entry);
        if (states.isEmpty()) {
            return;
        }
        boolean isMatch = automaton.accepts(states);
        boolean isLinked = visit.isLinked || ShieldedFiles.isSymbolicLink(entry);
        if (!ShieldedFiles.isDirectory(entry) || (isMatch && MarkerFiles.isBcols(entry))) {
            if (isMatch) {
                matches.add(entry, isLinked);
            }
            return;
        }
        BitSet inside = inside(states, entry);
        if (!inside.isEmpty()) {
            pending.add(new Visit(entry, MatchedFiles.realPath(entry), inside, isLinked));
        } else if (isMatch) {
            matches.addFolder(entry);
        }
    }

    /** No wildcard stands for the point that hides a name, as in a shell, or for any part of a marker. */
    private BitSet after(BitSet states, Path entry) {
        String name = String.valueOf(entry.getFileName());
        return automaton.advance(
                states, name, MarkerFiles.isMarker(entry) ? name.length() : name.startsWith(".") ? 1 : 0);
    }

    /** A match that is a partition, or a Parquet table as Spark writes it, stands for all files in it. */
    private BitSet inside(BitSet states, Path folder) {
        BitSet inside = automaton.advance(states, "/", 0);
        if (automaton.accepts(glob.endsWith("/") ? inside : states)
                && (MarkerFiles.namesKey(folder) || folder.toString().endsWith(".parquet"))) {
            inside.set(automaton.anything());
        }
        return inside;
    }

    public MatchedFiles matches() {
        return matches;
    }
}

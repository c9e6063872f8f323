package io.dstream.sources.internal.io;

import java.nio.file.Path;
import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** The files that a glob or a folder gave. They remember it, so that a run can refuse an output that it would give again. */
final class FoundFiles extends AbstractList<Path> implements RandomAccess {
    private final List<Path> files;
    private final String pattern;

    FoundFiles(List<Path> files, String pattern) {
        this.files = List.copyOf(files);
        this.pattern = pattern;
    }

    /** Returns what gave some files, or null if they were named one by one. */
    static @Nullable String patternOf(List<Path> files) {
        return files instanceof FoundFiles found ? found.pattern : null;
    }

    @Override
    public Path get(int index) {
        return files.get(index);
    }

    @Override
    public int size() {
        return files.size();
    }
}

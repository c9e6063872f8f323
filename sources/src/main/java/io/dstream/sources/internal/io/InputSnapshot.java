package io.dstream.sources.internal.io;

import io.dstream.Monitor;
import io.dstream.ResourceException;
import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.exec.InputFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of a source as they were at one moment. Two are equal if no input changed in between.
 *
 * @param list the inputs
 * @param versions the {@link Input#version} of each
 */
public record InputSnapshot(List<Input> list, List<Object> versions) {
    /** Takes note of inputs, and throws if one cannot be read. */
    public static InputSnapshot asTheyAre(List<Input> list) {
        List<Object> versions = new ArrayList<>();
        for (Input input : list) {
            versions.add(version(input));
        }
        if (list.size() > 1) {
            InputFiles.noteTable(
                    versions.stream()
                            .flatMap(version ->
                                    version instanceof FileVersion file ? Stream.of(file.path()) : Stream.empty())
                            .toList(),
                    patternOf(list.get(0).stored()));
        }
        return new InputSnapshot(list, versions);
    }

    private static @Nullable String patternOf(Input input) {
        Input stored = input instanceof PinnedFile pinned ? pinned.file : input;
        return stored instanceof FileInput file ? file.pattern() : null;
    }

    /** Does the same for inputs of lines, which are {@linkplain Input#pinned pinned}. */
    public static InputSnapshot pinning(List<Input> list) {
        List<Input> pinned = new ArrayList<>();
        for (Input input : list) {
            try {
                pinned.add(input.pinned());
            } catch (IOException failure) {
                throw unreadable(input, failure);
            }
        }
        return asTheyAre(List.copyOf(pinned));
    }

    /** Returns the version of an input, and throws if it cannot be read. */
    public static Object version(Input input) {
        try {
            return input.version();
        } catch (IOException failure) {
            throw unreadable(input, failure);
        }
    }

    public static ResourceException unreadable(Input input, IOException cause) {
        return ResourceException.unreadable(input.name(), cause);
    }

    /** Throws if the input at an index has changed. */
    public void requireUnchanged(int index) {
        if (!version(list.get(index)).equals(versions.get(index))) {
            throw ResourceException.changed(list.get(index).name());
        }
    }

    /** Throws if any input has changed. */
    public void requireUnchanged() {
        for (int index = 0; index < list.size(); index++) {
            requireUnchanged(index);
        }
    }

    /** Tells whether any of them is a pipe, compressed or not. */
    public boolean hasPipes() {
        for (Input input : list) {
            if (input.stored().isSpooled()) {
                return true;
            }
        }
        return false;
    }

    /** Returns the bytes that they hold before any decompression, or {@link Monitor#UNKNOWN}. */
    public long size() {
        long total = 0;
        for (Input input : list) {
            long size = input.size();
            if (size == Monitor.UNKNOWN) {
                return size;
            }
            total += size;
        }
        return total;
    }
}

package io.dstream.testing;

import io.dstream.work.Workers;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What runs that keep all their files in one folder have left behind since this was made. */
final class Traces {
    private final Set<Thread> earlier = Thread.getAllStackTraces().keySet();
    private final Path folder;

    Traces(Path folder) {
        this.folder = folder;
    }

    /** Returns the live workers, the unfinished files and, on Linux, the open files. */
    List<String> find() {
        List<String> traces = new ArrayList<>();
        Thread[] threads = new Thread[2 * Thread.activeCount() + 16];
        Stream.of(threads)
                .limit(Thread.enumerate(threads))
                .filter(thread -> thread.getName().equals(Workers.THREAD_NAME) && !earlier.contains(thread))
                .forEach(thread -> traces.add("live " + thread));
        try (Stream<Path> files = Files.walk(folder)) {
            files.filter(file -> file.toString().endsWith(".tmp")).forEach(file -> traces.add("unfinished " + file));
            String prefix = folder.toRealPath() + File.separator;
            openFiles().filter(file -> file.startsWith(prefix)).forEach(file -> traces.add("open " + file));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return traces;
    }

    private static Stream<String> openFiles() {
        return Stream.ofNullable(new File("/proc/self/fd").listFiles())
                .flatMap(Stream::of)
                .map(Traces::target);
    }

    private static String target(File descriptor) {
        try {
            return Files.readSymbolicLink(descriptor.toPath()).toString();
        } catch (IOException closedSince) {
            return "";
        }
    }
}

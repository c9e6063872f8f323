package io.dstream.sources.internal.io;

import io.dstream.Monitor;
import io.dstream.Run;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.sources.Compression;
import io.dstream.sources.Opener;
import io.dstream.sources.internal.zip.ZipArchive;
import io.dstream.sources.internal.zip.ZipPaths;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** Bytes that can be read from the start any number of times. */
public interface Input {
    /** Returns a file, decompressed if its extension says so. It may be a named pipe, a zip archive of one file, or in an archive. */
    static Input of(Path path) {
        return ofFile(path, null, new HashMap<>());
    }

    /** Returns files that are read as one table, and throws if there are none. */
    static List<Input> ofAll(List<Path> files) {
        String pattern = FoundFiles.patternOf(files);
        List<Input> inputs = new ArrayList<>();
        Map<Path, ZipArchive> archives = new HashMap<>();
        for (Path file : FileLists.atLeastOne(files)) {
            inputs.add(ofFile(file, pattern, archives));
        }
        return List.copyOf(inputs);
    }

    private static Input ofFile(Path named, @Nullable String pattern, Map<Path, ZipArchive> archives) {
        Path path = ZipPaths.enter(named);
        Path archive = ZipPaths.archiveOf(path);
        Input raw;
        if (archive != null) {
            raw = new ZipEntryInput(archives.computeIfAbsent(archive, ZipArchive::new), ZipPaths.nameIn(archive, path));
        } else if (Files.exists(path) && !ShieldedFiles.isRegularFile(path) && !ShieldedFiles.isDirectory(path)) {
            raw = SpooledInput.ofNamedPipe(path);
        } else {
            raw = new FileInput(path, pattern);
        }
        Compression format = Compression.of(path).orElse(null);
        return format == null ? raw : new DecompressedInput(raw, format);
    }

    /** Returns a stream, which is kept in a temporary file as it is read. The stream is never closed. */
    static Input of(InputStream stream, String name) {
        return new SpooledInput(name, () -> CloseShieldInputStream.wrap(stream));
    }

    /** Returns characters as UTF-8, which is kept likewise. The reader is never closed. */
    static Input of(Reader reader, String name) {
        return new SpooledInput(name, () -> new EncodedReader(reader));
    }

    /** Returns streams that are opened for each pass, and closed. */
    static Input of(Opener<? extends InputStream> streams, String name) {
        return new ReopenedInput(streams, name);
    }

    static Input ofText(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8), "text");
    }

    /** Returns bytes in memory, which must not change. */
    static Input of(byte[] bytes, String name) {
        return new BytesInput(bytes, name);
    }

    /** Returns these bytes decompressed by a format, in place of any that their name implies. */
    default Input compressedBy(Compression format) {
        return new DecompressedInput(stored(), format);
    }

    /** Returns the bytes as they are stored, before any decompression. */
    default Input stored() {
        return this;
    }

    /** Tells whether reading it may take much of the heap, however small it is. */
    default boolean mayHaveLargeDictionary() {
        return false;
    }

    /** Returns what messages call it. */
    String name();

    /** Starts reading from the first byte. */
    InputStream open(Run run) throws IOException;

    /** Tells whether it can be {@linkplain #read read} at any position. */
    default boolean canSeek() {
        return false;
    }

    /** Returns how many bytes there are to seek in. */
    default long seekableSize() {
        return size();
    }

    /**
     * Fills a range of an array from a position, on any thread, and returns the count, which is short only at the end. The bytes
     * are those of a version only if that still holds afterwards.
     */
    default int read(long position, byte[] bytes, int from, int to) throws IOException {
        throw new UnsupportedOperationException();
    }

    /** Returns a value that is equal for as long as the bytes are the same. */
    default Object version() throws IOException {
        return name();
    }

    /** Returns the lines that it has now, which stay one {@link #version} if more are appended, or else this. */
    default Input pinned() throws IOException {
        return this;
    }

    /** Tells whether it was pinned while a writer was at work, so that its last record may be incomplete. It may wait to see. */
    default boolean isBeingWritten() throws IOException {
        return false;
    }

    /** Waits, up to a moment of {@link System#nanoTime}, for a pipe to have unread bytes, and tells whether it still has none. */
    default boolean staysSilentUntil(long deadline) {
        return false;
    }

    /** Returns the bytes that it holds before any decompression, or {@link Monitor#UNKNOWN}. */
    default long size() {
        return Monitor.UNKNOWN;
    }

    /** Tells whether the bytes are being kept aside so that they can be read again. */
    default boolean isSpooled() {
        return false;
    }

    /** Promises that the next reader is the last, so that nothing more need be kept. */
    default void expectLastPass() {}

    /** Frees what was kept aside, if anything, after which that cannot be read. */
    default void discard() {}
}

package io.dstream.sources.internal.zip;

import io.dstream.DataException;
import io.dstream.PlanException;
import io.dstream.ResourceException;
import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** A zip file, whose directory is read once for each version of it. It keeps nothing open, and any thread may use it. */
public final class ZipArchive {
    private final Path path;
    private @Nullable FileVersion version;
    private SortedMap<String, ZipArchiveEntry> entries = new TreeMap<>();

    public ZipArchive(Path path) {
        this.path = path;
    }

    public Path path() {
        return path;
    }

    /** Returns the names of its files, in order. */
    public List<String> names() {
        try {
            return List.copyOf(entries().keySet());
        } catch (IOException failure) {
            throw ResourceException.unreadable(path, failure);
        }
    }

    /** Returns the path of its one file, and throws if it has none or several. What a desktop hides in it does not count. */
    Path onlyFile() {
        List<String> names =
                names().stream().filter(name -> !ZipPaths.isHidden(name)).toList();
        if (names.isEmpty()) {
            throw new DataException(Messages.aboutFile(path, " holds no file."));
        }
        if (names.size() > 1) {
            throw new PlanException(Messages.aboutFile(
                    path,
                    " holds " + Messages.count(names.size(), "file") + ": " + Messages.list(names)
                            + ". Name one, as in "
                            + Messages.visible(path + "/" + names.get(0)) + ", or several by a glob, as in "
                            + Messages.visible(path + "/**.csv") + "."));
        }
        return path.resolve(names.get(0));
    }

    /** Returns the bytes that a file takes in the archive. */
    public long packedSize(String name) throws IOException {
        return entry(name).getCompressedSize();
    }

    /** Returns a file, out of a new stream of the whole archive. It throws at its end if the checksum is wrong. */
    public InputStream open(String name, IOSupplier<InputStream> archive) throws IOException {
        return ZipEntryStream.open(entry(name), archive);
    }

    private ZipArchiveEntry entry(String name) throws IOException {
        ZipArchiveEntry entry = entries().get(name);
        if (entry == null) {
            throw new NoSuchFileException(path + "/" + name);
        }
        return entry;
    }

    private synchronized SortedMap<String, ZipArchiveEntry> entries() throws IOException {
        FileVersion now = FileVersion.of(path);
        if (!now.equals(version)) {
            entries = ShieldedFiles.reading(path, this::readDirectory);
            version = now;
        }
        return entries;
    }

    private SortedMap<String, ZipArchiveEntry> readDirectory() throws IOException {
        SortedMap<String, ZipArchiveEntry> found = new TreeMap<>();
        try (SeekableByteChannel channel = Files.newByteChannel(path)) {
            for (ZipArchiveEntry entry : list(channel)) {
                // Without these parts, no name leads out of the archive.
                String name =
                        entry.getName().replaceAll("(?<=^|/)(\\.{0,2}/)+", "").replace('\0', '?');
                if (!entry.isDirectory() && !entry.isUnixSymlink() && found.put(name, entry) != null) {
                    throw new DataException(
                            Messages.aboutFile(path, " holds two files named " + Messages.quote(name) + "."));
                }
            }
        }
        return found;
    }

    private List<ZipArchiveEntry> list(SeekableByteChannel channel) {
        try (ZipFile zip = ZipFile.builder().setSeekableByteChannel(channel).get()) {
            return Collections.list(zip.getEntries());
        } catch (IOException | IllegalArgumentException damaged) {
            throw new DataException(Messages.aboutFile(path, " is cut off or damaged, or not what its name says."));
        }
    }
}

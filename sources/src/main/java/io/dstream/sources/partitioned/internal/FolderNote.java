package io.dstream.sources.partitioned.internal;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.FilePaths;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.sources.internal.staging.StagedFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * What a folder that dstream wrote says of itself. The note is spelt in the names of hidden, empty files, because Polars
 * refuses a folder in which any file but the data has contents.
 *
 * @param fingerprint a checksum of the names and sizes of everything that was written
 * @param columns the columns of the table, keys included, with their types and in their order
 */
public record FolderNote(long fingerprint, Schema columns) {
    private static final String PREFIX = ".dstream-note-";
    private static final int PIECE_LENGTH = 120;
    private static final int NUMBER_LENGTH = "000000-".length();

    public void write(Path folder) throws IOException {
        String text = fingerprint + " " + Type.recordOf(columns.fields());
        String code = Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(StandardCharsets.UTF_8));
        for (int start = 0; start < code.length(); start += PIECE_LENGTH) {
            String piece = code.substring(start, Math.min(start + PIECE_LENGTH, code.length()));
            Files.createFile(
                    folder.resolve(String.format(Locale.ROOT, "%s%06d-%s", PREFIX, start / PIECE_LENGTH, piece)));
        }
    }

    /** Returns the note in a folder, if it has one. */
    public static Optional<FolderNote> read(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            String code = entries.map(FolderNote::name)
                    .filter(name -> name.startsWith(PREFIX))
                    .sorted()
                    .map(name -> name.substring(PREFIX.length() + NUMBER_LENGTH))
                    .collect(Collectors.joining());
            if (code.isEmpty()) {
                return Optional.empty();
            }
            String[] parts = new String(Base64.getUrlDecoder().decode(code), StandardCharsets.UTF_8).split(" ", 2);
            return Optional.of(new FolderNote(
                    Long.parseLong(parts[0]), Schema.of(Type.parse(parts[1]).fields())));
        } catch (IllegalArgumentException | IndexOutOfBoundsException | PlanException damaged) {
            throw new FileSystemException(
                    folder.toString(), null, "its hidden " + PREFIX + "* files are damaged. Delete them");
        }
    }

    /** Returns 0 for an empty folder. A sum, because the order of a listing varies. */
    public static long fingerprintOf(Path folder) throws IOException {
        return fingerprintOf(folder, ShieldedFiles.walk(folder), folder);
    }

    /** Returns the fingerprint that a draft will have in its place, with the files that it keeps there. */
    public static long fingerprintOf(StagedFolder draft, Path place) throws IOException {
        long sum = fingerprintOf(draft.path(), ShieldedFiles.walk(draft.path()), place);
        for (Map.Entry<Path, Long> file : draft.keptInPlace().entrySet()) {
            sum += counts(file.getKey()) ? checksum(file.getKey() + " " + file.getValue()) : 0;
        }
        return sum;
    }

    /** Returns that of a folder that has been {@linkplain ShieldedFiles#walk walked}, as it is or will be in some place. */
    public static long fingerprintOf(Path folder, List<Path> entries, Path place) {
        String separator = place.getFileSystem().getSeparator();
        String ownSeparator = folder.getFileSystem().getSeparator();
        return entries.stream()
                .skip(1)
                .filter(FolderNote::counts)
                .mapToLong(entry -> checksum(folder.relativize(entry).toString().replace(ownSeparator, separator) + " "
                        + (ShieldedFiles.isRegularFile(entry) ? FilePaths.sizeOrZero(entry) : -1)))
                .sum();
    }

    private static boolean counts(Path entry) {
        return !isPiece(entry) && !name(entry).equals(".DS_Store");
    }

    public static boolean isPiece(Path file) {
        return name(file).startsWith(PREFIX);
    }

    private static long checksum(String entry) {
        CRC32 checksum = new CRC32();
        checksum.update(entry.getBytes(StandardCharsets.UTF_8));
        return checksum.getValue() + (1L << Integer.SIZE);
    }

    private static String name(Path entry) {
        return String.valueOf(entry.getFileName());
    }
}

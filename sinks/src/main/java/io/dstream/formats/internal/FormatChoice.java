package io.dstream.formats.internal;

import io.dstream.DstreamException.Kind;
import io.dstream.Place;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.internal.exec.FilePaths;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import io.dstream.sources.Compression;
import io.dstream.sources.internal.listing.MarkerFiles;
import io.dstream.sources.internal.zip.ZipPaths;
import io.dstream.sources.partitioned.Listing;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The format of a file, which is given by the user or else follows from the file's name. Both are spelt as extensions,
 * such as {@code csv.gz}.
 *
 * @param extension the one of the format's extensions that was used, in lower case
 * @param suffix that of the compression, with its point, or nothing
 * @param isGiven whether the user named it, rather than a file
 */
public record FormatChoice(Format format, String extension, String suffix, boolean isGiven) {
    private static final Set<String> OTHER_FORMATS = Set.of("avro", "ods", "orc", "xls", "xlsb");

    /** Extensions that name no format, and so leave it CSV. */
    private static final Set<String> NEUTRAL = Set.of("", "txt", "dat");

    /** How Java gives a format, to read and to write. */
    private static final String TO_READ = "ReadOptions.withFormat()";

    private static final String TO_WRITE = "Formats.write(file, format)";

    /** Returns the one format of some files to read. */
    public static FormatChoice ofInputs(List<Path> files, @Nullable String given) {
        FormatChoice first = of(files.get(0), given, TO_READ);
        for (Path file : files) {
            if (!first.format.isText() && ZipPaths.archiveOf(file) != null) {
                throw new PlanException(fault(
                        file,
                        Messages.visible(file.toString())
                                + ": only text is read from a zip archive. Unpack it first."));
            }
            if (of(file, given, TO_READ).format != first.format) {
                throw new PlanException(fault(
                                file,
                                "Files that are read together need one format, but " + Messages.visible(file.toString())
                                        + " is not " + first.format + ". Read them apart, and use stack.")
                        .as(Kind.FILES_DIFFER));
            }
        }
        return first;
    }

    /** Returns the format of a file to write. Its name must not pass it off as something else. */
    public static FormatChoice ofOutput(Path file, @Nullable String given) {
        FormatChoice choice = of(file, given, TO_WRITE);
        String extension = extension(file);
        // Text in the place of an archive would lose the other files in it.
        if (ZipPaths.archiveOf(file) != null || (given == null && extension.equals("zip"))) {
            throw new PlanException(fault(
                    file,
                    Messages.visible(file.toString())
                            + ": zip archives are only read. To compress text, name it like data.csv.gz."));
        }
        if (given == null && !NEUTRAL.contains(extension) && namedBy(file).isEmpty()) {
            throw new PlanException(fault(
                    file,
                    Messages.visible(file.toString()) + ": dstream knows no format by the extension "
                            + Messages.quote(extension) + ". End the name in one of " + Format.names()
                            + ", or choose with ",
                    Remedy.of("format", TO_WRITE),
                    ". A database takes a jdbc: URL."));
        }
        if (given != null && !choice.suffix.isEmpty() && !choice.compression().equals(Compression.of(file))) {
            throw invalid(given, choice.extension + " for a file to write, whose name gives its compression");
        }
        return choice;
    }

    /** Returns the format of the files to write in a folder of partitions. New files that join old ones take theirs. */
    public static FormatChoice ofPartitions(Path folder, @Nullable String given, boolean keepsOldFiles) {
        if (keepsOldFiles && given == null && ShieldedFiles.isDirectory(folder)) {
            try {
                return of(
                        ShieldedFiles.walk(FilePaths.realPath(folder)).stream()
                                .filter(entry ->
                                        String.valueOf(entry.getFileName()).matches("part-\\d+\\..+"))
                                .filter(part -> !MarkerFiles.isMarker(part))
                                .findFirst()
                                .orElse(folder),
                        null,
                        TO_WRITE);
            } catch (IOException changingOrClosed) {
                // The writer looks again when its turn comes, and refuses a format that is not the folder's.
            }
        }
        return of(folder, given, TO_WRITE);
    }

    /** Returns the format of stdin or stdout. */
    public static FormatChoice ofPipe(String pipe, @Nullable String given) {
        FormatChoice choice = given == null ? new FormatChoice(Format.CSV, "csv", "", false) : given(given);
        if (given != null && choice.format.medium == Format.Medium.FILE) {
            throw invalid(given, "a format of text or arrow for " + pipe + ", since the other formats need a file");
        }
        return choice;
    }

    /** Throws rather than take a well-known other format for CSV. */
    private static FormatChoice of(Path path, @Nullable String given, String method) {
        if (given != null) {
            return given(given);
        }
        if (MarkerFiles.isBcols(path)) {
            return new FormatChoice(Format.BCOLS, "bcols", "", false);
        }
        String name = path.toString();
        String extension = extension(path);
        if (OTHER_FORMATS.contains(extension)) {
            throw new PlanException(fault(
                    path,
                    Messages.visible(name) + ": dstream does not read or write " + extension + " files, only "
                            + Format.names() + ". If this is one of those under another name, add ",
                    Remedy.of("format", method).with("csv", Messages.quote("csv")),
                    "."));
        }
        Optional<Format> named = Format.withExtension(extension);
        return new FormatChoice(named.orElse(Format.CSV), named.isPresent() ? extension : "csv", suffix(name), false)
                .checked(name);
    }

    private static FormatChoice given(String given) {
        String name = given.toLowerCase(Locale.ROOT);
        String suffix = suffix(name);
        String extension = name.substring(0, name.length() - suffix.length());
        Format format = Format.withExtension(extension)
                .orElseThrow(() -> invalid(
                        given,
                        "one of " + Format.names()
                                + ", or text with its compression, such as csv.gz, .bz2, .xz, .zst or .lz4"));
        return new FormatChoice(format, extension, suffix, true).checked(name);
    }

    private FormatChoice checked(String name) {
        if (!suffix.isEmpty() && !format.isText()) {
            throw new PlanException(Diagnostic.of(
                            Messages.visible(name) + ": the " + format
                                    + " format is already compressed or read in place, and cannot be used inside another compression.")
                    .about(name));
        }
        return this;
    }

    /** Returns the format that a path has by its name, or by being a folder of Bcols, if any. */
    public static Optional<Format> namedBy(Path path) {
        return MarkerFiles.isBcols(path) ? Optional.of(Format.BCOLS) : Format.withExtension(extension(path));
    }

    /** Tells whether a path is named like a file of any format other than CSV. */
    public static boolean rulesOutCsv(Path path) {
        return OTHER_FORMATS.contains(extension(path)) || namedBy(path).orElse(Format.CSV) != Format.CSV;
    }

    /** Returns the extension under that of any compression, in lower case, or nothing. */
    private static String extension(Path path) {
        String name = String.valueOf(path.getFileName());
        String plain = name.substring(0, name.length() - suffix(name).length());
        int point = plain.lastIndexOf('.');
        return point > 0 ? plain.substring(point + 1).toLowerCase(Locale.ROOT) : "";
    }

    private static String suffix(String name) {
        return Compression.of(Path.of(name)).isPresent() ? name.substring(name.lastIndexOf('.')) : "";
    }

    private static Diagnostic fault(Path file, Object... parts) {
        return Diagnostic.of(parts).about(file.toString()).at(Place.of(file.toString()));
    }

    private static PlanException invalid(String given, String expected) {
        return new PlanException(Diagnostic.of(
                        Remedy.of("format", "The format"),
                        " must be " + expected + ", not " + Messages.quote(given) + ".")
                .about(given));
    }

    public Optional<Compression> compression() {
        return Compression.of(Path.of(suffix));
    }

    /** Reads files as one table. Unless the format was given with a compression, each one's name says that. */
    public Source read(List<Path> files, ReadRequest how) {
        return format.read(files, isGiven ? compression() : Optional.empty(), how);
    }

    /** Reads the files of a listing as one table, with the keys of their folders. */
    public Source readPartitions(Listing listing, ReadRequest how) {
        return format.readPartitions(listing, isGiven ? compression() : Optional.empty(), how);
    }

    public Sink write(Path file, FormatOptions options) {
        return format.write(file, extension, options);
    }

    public Sink write(OutputStream stdout, FormatOptions options) {
        return format.write(stdout, extension, options);
    }

    public Sink append(Path file, FormatOptions options) {
        return format.append(file, extension, options);
    }
}

package io.dstream.cli.files;

import io.dstream.PlanException;
import io.dstream.Source;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.Syntax;
import io.dstream.internal.text.Messages;
import io.dstream.sources.Compression;
import io.dstream.sources.bcols.internal.BcolsFolder;
import io.dstream.sources.internal.listing.MarkerFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The {@code --format} of a file, which otherwise follows from its name. Both are extensions, such as {@code csv.gz}. */
final class FormatArgument {
    private static final Set<String> OTHER_FORMATS = Set.of("avro", "json", "ods", "orc", "xls", "xlsx");

    /** Extensions that name no format, and so leave it CSV. */
    private static final Set<String> NEUTRAL = Set.of("", "txt", "dat");

    final Argument argument;

    /**
     * A format as it was named.
     *
     * @param extension the one of its extensions that was used, in lower case
     * @param suffix that of the compression, with its point, or nothing
     * @param isGiven whether the user named it, rather than a file
     */
    record Choice(Format format, String extension, String suffix, boolean isGiven) {
        Optional<Compression> compression() {
            return Compression.of(Path.of(suffix));
        }

        /** Reads files in this format. Unless it was given with a compression, each one's name says that. */
        Source read(List<Path> files, ReadRequest how) {
            return format.read(files, isGiven ? compression() : Optional.empty(), how);
        }
    }

    FormatArgument(Syntax syntax) {
        argument = syntax.option("--format", "FORMAT", "Whatever the extension: " + Format.names(", ") + ".");
    }

    /** Returns the format of a file to write. Its name must not pass it off as something else. */
    Choice ofOutput(Path file) {
        Choice choice = of(file);
        String extension = extension(file);
        if (!argument.isGiven()
                && !NEUTRAL.contains(extension)
                && Format.withExtension(extension).isEmpty()
                && !isBcols(file)) {
            throw new PlanException(Messages.visible(file.toString()) + ": dstream knows no format by the extension "
                    + Messages.quote(extension) + ". End the name in one of " + Format.names(", ")
                    + ", or choose with --format. A database takes a jdbc: URL.");
        }
        if (!choice.suffix().isEmpty() && !choice.compression().equals(Compression.of(file))) {
            throw argument.invalid(choice.extension() + " for a file to write, whose name gives its compression");
        }
        return choice;
    }

    /** Returns the format of rows that join a folder of partitions, which is that of its files unless one is given. */
    Choice ofMoreParts(Path folder) {
        if (argument.isGiven() || !Files.isDirectory(folder)) {
            return of(folder);
        }
        try (Stream<Path> entries = Files.walk(folder.toRealPath())) {
            return of(
                    entries.filter(entry -> String.valueOf(entry.getFileName()).matches("part-\\d+\\..+"))
                            .filter(part -> !MarkerFiles.isMarker(part))
                            .findFirst()
                            .orElse(folder));
        } catch (IOException | UncheckedIOException changingOrClosed) {
            // The writer looks again when its turn comes, and refuses a format that is not the folder's.
            return of(folder);
        }
    }

    /** Returns the format of a file to read or of those in a folder, and throws rather than take another for CSV. */
    Choice of(Path path) {
        if (argument.isGiven()) {
            return given();
        }
        if (isBcols(path)) {
            return new Choice(Format.BCOLS, "bcols", "", false);
        }
        String name = path.toString();
        String extension = extension(path);
        if (OTHER_FORMATS.contains(extension)) {
            throw new PlanException(Messages.visible(name) + ": dstream does not read or write " + extension
                    + " files, only " + Format.names(", ") + ". If this is one of those under another name, add"
                    + " --format " + (extension.equals("json") ? "jsonl." : "csv."));
        }
        Optional<Format> named = Format.withExtension(extension);
        return checked(
                new Choice(named.orElse(Format.CSV), named.isPresent() ? extension : "csv", suffix(name), false), name);
    }

    /** Returns the file that an option fills with lines of CSV, unless it is named like one of another format. */
    static Path textFile(Argument file) {
        Path path = Path.of(file.text());
        String extension = extension(path);
        if (OTHER_FORMATS.contains(extension) || Format.withExtension(extension).orElse(Format.CSV) != Format.CSV) {
            throw file.invalid("a file of text such as bad.csv, since the rows are kept as they were spelt");
        }
        return path;
    }

    /** Returns the extension under that of any compression, in lower case, or nothing. */
    private static String extension(Path path) {
        String name = String.valueOf(path.getFileName());
        String plain = name.substring(0, name.length() - suffix(name).length());
        int point = plain.lastIndexOf('.');
        return point > 0 ? plain.substring(point + 1).toLowerCase(Locale.ROOT) : "";
    }

    static boolean isBcols(Path path) {
        return Files.isDirectory(path) && BcolsFolder.isAt(path);
    }

    /** Returns the format of stdin or stdout. */
    Choice ofPipe(String pipe) {
        Choice choice = argument.isGiven() ? given() : new Choice(Format.CSV, "csv", "", false);
        if (choice.format().medium == Format.Medium.FILE) {
            throw argument.invalid("csv, jsonl or arrow for " + pipe + ", since the other formats need a file");
        }
        return choice;
    }

    private Choice given() {
        String name = argument.text().toLowerCase(Locale.ROOT);
        String suffix = suffix(name);
        String extension = name.substring(0, name.length() - suffix.length());
        Format format = Format.withExtension(extension)
                .orElseThrow(() -> argument.invalid("one of " + Format.names(", ")
                        + ", or text with its compression, such as csv.gz, .bz2, .xz, .zst or .lz4"));
        return checked(new Choice(format, extension, suffix, true), name);
    }

    private static String suffix(String name) {
        return Compression.of(Path.of(name)).isPresent() ? name.substring(name.lastIndexOf('.')) : "";
    }

    private static Choice checked(Choice choice, String name) {
        if (!choice.suffix().isEmpty() && choice.format().medium != Format.Medium.TEXT) {
            throw new PlanException(Messages.visible(name) + ": the " + choice.format()
                    + " format is already compressed or read in place, and cannot be used inside another compression.");
        }
        return choice;
    }
}

package io.dstream.cli.files;

import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.cli.syntax.Argument;
import io.dstream.cli.syntax.Syntax;
import io.dstream.sources.Compression;
import io.dstream.sources.bcols.BcolsFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The {@code --format} of a file, which otherwise follows from its name. Both are extensions, such as {@code csv.gz}. */
final class FormatOption {
    private static final Set<String> OTHER_FORMATS = Set.of("avro", "json", "ods", "orc", "xls", "xlsx");

    final Argument argument;

    /**
     * A format as it was named.
     *
     * @param extension the one of its extensions that was used, in lower case
     * @param suffix that of the compression, with its point, or nothing
     */
    record Choice(Format format, String extension, String suffix) {
        Optional<Compression> compression() {
            return Compression.of(Path.of(suffix));
        }
    }

    FormatOption(Syntax syntax) {
        argument = syntax.option("--format", "FORMAT", "Whatever the extension: " + Format.names(", ") + ".");
    }

    /** Returns the format of a file, which only its own name can say is compressed. */
    Choice of(Path file) {
        Choice choice = ofParts(file);
        if (argument.isGiven()
                && !choice.suffix().isEmpty()
                && !choice.compression().equals(Compression.of(file))) {
            throw argument.invalid(choice.extension() + " for a file, whose name gives its compression");
        }
        return choice;
    }

    /** Returns the format of a file or of those in a folder, and throws rather than take another format for CSV. */
    Choice ofParts(Path path) {
        if (argument.isGiven()) {
            return given();
        }
        if (isBcols(path)) {
            return new Choice(Format.BCOLS, "bcols", "");
        }
        String name = path.toString();
        String suffix = suffix(name);
        String plain = name.substring(0, name.length() - suffix.length());
        String extension = plain.contains(".")
                ? plain.substring(plain.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)
                : "";
        if (OTHER_FORMATS.contains(extension)) {
            throw new PlanException(Messages.visible(name) + ": dstream does not read or write " + extension
                    + " files, only " + Format.names(", ") + ". If this is one of those under another name, add"
                    + " --format " + (extension.equals("json") ? "jsonl." : "csv."));
        }
        Optional<Format> named = Format.withExtension(extension);
        return checked(new Choice(named.orElse(Format.CSV), named.isPresent() ? extension : "csv", suffix), name);
    }

    static boolean isBcols(Path path) {
        return Files.isDirectory(path) && BcolsFolder.isAt(path);
    }

    /** Returns the format of stdin or stdout. */
    Choice ofPipe(String pipe) {
        Choice choice = argument.isGiven() ? given() : new Choice(Format.CSV, "csv", "");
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
        return checked(new Choice(format, extension, suffix), name);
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

package io.dstream.sources.internal.io;

import io.dstream.PlanException;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.exec.InputFiles;
import io.dstream.internal.text.Messages;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** What the sources that read several files as one stream have in common. */
public final class FileLists {
    private FileLists() {}

    /** Returns a copy of a list of files, or throws if it is empty. */
    public static List<Path> atLeastOne(List<Path> files) {
        if (files.isEmpty()) {
            throw new PlanException("There is no file to read.");
        }
        return files instanceof FoundFiles ? files : List.copyOf(files);
    }

    /** Returns the files that a glob or a folder gave, as a list that {@link #noteTable} knows for that. */
    public static List<Path> foundBy(String pattern, List<Path> files) {
        return new FoundFiles(files, pattern);
    }

    /** Lets the outputs of the job in hand be checked against files that it reads as one table. */
    public static void noteTable(List<Path> files) {
        InputFiles.noteTable(files, FoundFiles.patternOf(files));
    }

    /** Returns what messages call some files. */
    public static String names(List<Path> files) {
        return Messages.list(files.stream().map(Path::toString).toList());
    }

    /** Returns the notice that so many files lack columns, by the path or name of the first of them. */
    public static String lacks(Object first, List<String> columns, int files) {
        return Messages.visible(first.toString()) + " lacks " + Messages.list(columns) + ", so its rows are null there."
                + otherFiles(files - 1);
    }

    /** Returns the end of a notice that holds for so many more files. */
    public static String otherFiles(int count) {
        return count == 0 ? "" : " Likewise in " + Messages.count(count, "other file") + ".";
    }

    /** Fills a source column with the name of a file, which is held once for all rows. */
    public static void fillWithName(StringColumnBuffer sourceColumn, String file, int rows) {
        byte[] name = file.getBytes(StandardCharsets.UTF_8);
        sourceColumn.borrow(name, rows);
        for (int row = 0; row < rows; row++) {
            sourceColumn.set(row, 0, name.length);
        }
    }
}

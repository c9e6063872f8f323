package io.dstream.sources.internal.listing;

import io.dstream.internal.exec.FilePaths;
import io.dstream.internal.shield.ShieldedFiles;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Tells data from what the writers of tables leave beside it. */
public final class MarkerFiles {
    /** The markers and working folders of Hadoop, Spark, Hive, Impala, Databricks and S3, and the like. */
    private static final Pattern KNOWN = Pattern.compile(
            "_SUCCESS(\\.crc)?|_(common_)?metadata|_(started|committed)_(vacuum)?\\d+|_temporary|_(task_)?tmp\\..*"
                    + "|_impala_insert_staging|_delta_log|_spark_metadata|lost\\+found"
                    + "|.*(_\\$folder\\$|\\._COPYING_|\\.packed\\.json)");

    private MarkerFiles() {}

    /** Returns whether a file or folder is known to hold no rows of a table. An underscore alone does not show that. */
    public static boolean isMarker(Path entry) {
        String name = String.valueOf(entry.getFileName());
        return KNOWN.matcher(name).matches()
                || (name.startsWith("_") && ShieldedFiles.isRegularFile(entry) && FilePaths.sizeOrZero(entry) == 0);
    }

    /** Returns whether the name of a folder is of the form {@code COL=value}. */
    public static boolean namesKey(Path folder) {
        return String.valueOf(folder.getFileName()).contains("=");
    }

    /** Returns whether a folder is one Bcols table, and so stands where other formats have a file. */
    public static boolean isBcols(Path folder) {
        return ShieldedFiles.isRegularFile(folder.resolve("dtypes.json"));
    }
}

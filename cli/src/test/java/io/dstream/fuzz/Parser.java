package io.dstream.fuzz;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;

/** What is fuzzed. */
enum Parser {
    CSV,
    JSON_LINES,
    XLSX,
    EXPRESSION,
    FORMULA,
    DSTREAM,
    PARQUET,
    ARROW,
    BCOLS,
    PACKED,
    ENCODERS,
    MODEL,
    REDUCTION;

    /** Writes the files of one nearly valid input into an empty folder, and returns what parses and uses them. */
    Runnable prepare(Path folder, Random random) throws IOException {
        return switch (this) {
            case CSV -> TextFiles.csv(folder, random);
            case JSON_LINES -> TextFiles.jsonLines(folder, random);
            case XLSX -> Workbooks.prepare(folder, random);
            case EXPRESSION -> Languages.expression(folder, random);
            case FORMULA -> Languages.formula(folder, random);
            case DSTREAM -> SavedFiles.prepare(folder, random);
            case PARQUET -> ParquetFiles.prepare(folder, random);
            case ARROW -> OtherFiles.arrow(folder, random);
            case BCOLS -> OtherFiles.bcols(folder, random);
            case PACKED -> OtherFiles.packed(folder, random);
            case ENCODERS -> FittedFiles.encoders(folder, random);
            case MODEL -> FittedFiles.model(folder, random);
            case REDUCTION -> FittedFiles.reduction(folder, random);
        };
    }
}

package io.dstream.benchmarks;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** Writes an outcome {@code y} that follows a logistic model of {@code x1} to {@code x19}. Arguments: FILE ROWS. */
public final class OutcomesGenerator {
    private static final int PREDICTORS = 19;
    private static final int THOUSANDTHS = 1000;
    private static final int ROWS_PER_WRITE = 1024;

    private OutcomesGenerator() {}

    /** Writes the same text for the same arguments. */
    public static void main(String[] arguments) throws IOException {
        Path partial = Path.of(arguments[0] + ".partial");
        Random random = new Random(3);
        RowText text = new RowText(Shape.PLAIN);
        for (int predictor = 1; predictor <= PREDICTORS; predictor++) {
            text.add("x" + predictor);
        }
        text.add("y");
        text.endRow();
        try (OutputStream output = Files.newOutputStream(partial)) {
            for (long row = Long.parseLong(arguments[1]); row > 0; row--) {
                addRow(random, text);
                if (row % ROWS_PER_WRITE == 1) {
                    text.drainTo(output);
                }
            }
        }
        Files.move(partial, Path.of(arguments[0]), ATOMIC_MOVE);
    }

    private static void addRow(Random random, RowText text) {
        // A part that all predictors share makes them correlated.
        int shared = random.nextInt(2 * THOUSANDTHS + 1) - THOUSANDTHS;
        double logit = -1;
        for (int predictor = 1; predictor <= PREDICTORS; predictor++) {
            int value = shared + random.nextInt(4 * THOUSANDTHS + 1) - 2 * THOUSANDTHS;
            logit += (predictor % 2 == 0 ? 0.03 : -0.02) * predictor * value / THOUSANDTHS;
            text.addDecimal(value, THOUSANDTHS);
        }
        text.add(random.nextDouble() * (1 + StrictMath.exp(-logit)) < 1 ? "1" : "0");
        text.endRow();
    }
}

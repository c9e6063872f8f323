package io.dstream.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Writes {@code outcomes}, whose {@code y} follows a logistic model of {@code x1} to {@code x19}. */
public final class OutcomesGenerator {
    private static final int PREDICTORS = 19;
    private static final int THOUSANDTHS = 1000;

    private OutcomesGenerator() {}

    /** Takes {@code FOLDER ROWS SEED}. */
    public static void main(String[] arguments) throws IOException {
        Random random = new Variation(Long.parseLong(arguments[2])).random(3);
        List<String> names = IntStream.rangeClosed(1, PREDICTORS + 1)
                .mapToObj(column -> column <= PREDICTORS ? "x" + column : "y")
                .toList();
        Path file = Path.of(arguments[0], "outcomes.csv");
        GeneratedCsv.write(file, names, Integer.parseInt(arguments[1]), (text, row) -> addRow(random, text));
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
    }
}

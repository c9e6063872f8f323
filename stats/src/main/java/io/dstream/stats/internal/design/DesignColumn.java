package io.dstream.stats.internal.design;

import io.dstream.internal.Copies;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * A column of a design matrix: the product of its parts, and so all ones if it has none.
 *
 * @param parts numbers, and indicators of levels
 */
record DesignColumn(List<Part> parts) implements Serializable {
    static final DesignColumn INTERCEPT = new DesignColumn(List.of());

    /**
     * One variable in a product.
     *
     * @param variable its index in the design
     * @param level the index of the level that is indicated, or {@link #NUMBER}
     */
    record Part(int variable, int level) implements Serializable {
        static final int NUMBER = -1;
    }

    DesignColumn times(Part part) {
        return new DesignColumn(Copies.plus(parts, part));
    }

    /** Computes the first rows from the values of the variables, in which NaN is missing and stays so. */
    void compute(double[][] variables, int rows, double[] out) {
        boolean startsWithNumber = !parts.isEmpty() && parts.get(0).level() == Part.NUMBER;
        if (startsWithNumber) {
            System.arraycopy(variables[parts.get(0).variable()], 0, out, 0, rows);
        } else {
            Arrays.fill(out, 0, rows, 1);
        }
        for (int index = startsWithNumber ? 1 : 0; index < parts.size(); index++) {
            Part part = parts.get(index);
            if (part.level() == Part.NUMBER) {
                multiply(variables[part.variable()], rows, out);
            } else {
                keepLevel(variables[part.variable()], part.level(), rows, out);
            }
        }
    }

    // Adding zero turns -0.0, the product of zero and a negative number, into 0.0.
    private static void multiply(double[] numbers, int rows, double[] out) {
        for (int row = 0; row < rows; row++) {
            out[row] = out[row] * numbers[row] + 0.0;
        }
    }

    // Levels are whole numbers, so this is an indicator, with no branch to mispredict.
    private static void keepLevel(double[] levels, double level, int rows, double[] out) {
        for (int row = 0; row < rows; row++) {
            out[row] = out[row] * Math.max(1 - Math.abs(levels[row] - level), 0) + 0.0;
        }
    }
}

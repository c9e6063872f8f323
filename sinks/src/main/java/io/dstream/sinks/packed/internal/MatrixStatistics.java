package io.dstream.sinks.packed.internal;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dstream.internal.math.RunningVariance;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;

/**
 * The mean, sd, least and greatest value and missing count of each column. Each tile is summed in two passes and then
 * merged (Chan's method), on distances from the column's first value, so that a large offset costs no digits.
 */
final class MatrixStatistics {
    private final Moments[] columns;

    MatrixStatistics(int width) {
        columns = new Moments[width];
        Arrays.setAll(columns, position -> new Moments());
    }

    void add(double[] tile, int rows) {
        for (int position = 0; position < columns.length; position++) {
            columns[position].add(tile, position, rows * columns.length, columns.length);
        }
    }

    /** Writes an array for each statistic into an open object. */
    void writeFields(JsonGenerator json, long rows) throws IOException {
        write(json, "mean", 1, Moments::mean);
        write(json, "sd", 2, column -> Math.sqrt(column.squares / (double) (column.count - 1)));
        write(json, "min", 1, column -> column.min);
        write(json, "max", 1, column -> column.max);
        json.writeFieldName("missing");
        json.writeArray(
                Arrays.stream(columns).mapToLong(column -> rows - column.count).toArray(), 0, columns.length);
    }

    private void write(JsonGenerator json, String name, int valuesNeeded, ToDoubleFunction<Moments> statistic)
            throws IOException {
        json.writeArrayFieldStart(name);
        for (Moments column : columns) {
            if (column.count < valuesNeeded) {
                json.writeNull();
            } else {
                json.writeNumber(statistic.applyAsDouble(column));
            }
        }
        json.writeEndArray();
    }

    private static final class Moments {
        long count;
        double squares;
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        private double origin;
        private double meanDistance;

        void add(double[] tile, int start, int end, int stride) {
            for (int at = start; count == 0 && at < end; at += stride) {
                if (Double.isFinite(tile[at])) {
                    origin = tile[at];
                    break;
                }
            }
            int added = 0;
            double sum = 0;
            for (int at = start; at < end; at += stride) {
                double value = tile[at];
                if (!Double.isNaN(value)) {
                    added++;
                    sum += value - origin;
                    min = Math.min(min, value);
                    max = Math.max(max, value);
                }
            }
            if (added > 0) {
                double apart = sum / added - meanDistance;
                squares += squaresAround(sum / added, tile, start, end, stride)
                        + (count == 0 ? 0 : RunningVariance.productsBetween(apart, apart, (double) count, added));
                meanDistance =
                        count == 0 ? apart : RunningVariance.mergedMean(meanDistance, apart, (double) count, added);
                count += added;
            }
        }

        private double squaresAround(double center, double[] tile, int start, int end, int stride) {
            double total = 0;
            for (int at = start; at < end; at += stride) {
                double distance = tile[at] - origin - center;
                total += Double.isNaN(tile[at]) ? 0 : distance * distance;
            }
            return total;
        }

        double mean() {
            return Double.isFinite(min) && Double.isFinite(max) ? origin + meanDistance : min + max;
        }
    }
}

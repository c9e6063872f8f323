package io.dstream.sources.csv;

import io.dstream.text.PlainNumbers;

/**
 * Converts the plain numbers of one field in all rows, and lists the rows that it declines for slower code.
 *
 * <p>Keeping that code out of these loops keeps them small, and they must be compiled before a short run is over.
 */
final class PlainFields {
    private int[] declined = {};
    private int declinedCount;

    int declinedCount() {
        return declinedCount;
    }

    int declinedRow(int index) {
        return declined[index];
    }

    /** Reads integers, declining those outside a range. */
    void readIntegers(FieldTable table, int field, long lowest, long highest, long[] out) {
        int[] rows = reserve(table.rows);
        byte[] bytes = table.bytes;
        int[] bounds = table.bounds;
        int[] firstBounds = table.firstBounds;
        int count = 0;
        for (int row = 0, end = table.rows; row < end; row++) {
            int bound = firstBounds[row] + field;
            int start = bounds[bound] + 1;
            long value = start >= bounds[bound + 1]
                    ? PlainNumbers.DECLINED
                    : PlainNumbers.parseLong(bytes, start, bounds[bound + 1]);
            out[row] = value;
            if (value < lowest || value > highest) {
                rows[count++] = row;
            }
        }
        declinedCount = count;
    }

    void readFloats(FieldTable table, int field, byte point, double[] out) {
        int[] rows = reserve(table.rows);
        byte[] bytes = table.bytes;
        int[] bounds = table.bounds;
        int[] firstBounds = table.firstBounds;
        int count = 0;
        for (int row = 0, end = table.rows; row < end; row++) {
            int bound = firstBounds[row] + field;
            int start = bounds[bound] + 1;
            double value = start >= bounds[bound + 1]
                    ? Double.NaN
                    : PlainNumbers.parseDouble(bytes, start, bounds[bound + 1], point);
            out[row] = value;
            if (Double.isNaN(value)) {
                rows[count++] = row;
            }
        }
        declinedCount = count;
    }

    void declineAll(int rowCount) {
        int[] rows = reserve(rowCount);
        for (int row = 0; row < rowCount; row++) {
            rows[row] = row;
        }
        declinedCount = rowCount;
    }

    private int[] reserve(int rowCount) {
        if (declined.length < rowCount) {
            declined = new int[rowCount + (rowCount >> 2)];
        }
        return declined;
    }
}

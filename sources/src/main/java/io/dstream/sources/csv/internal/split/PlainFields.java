package io.dstream.sources.csv.internal.split;

import io.dstream.internal.text.PlainNumbers;

/**
 * Converts the plain numbers of one field in all rows, and lists the rows that it declines for slower code.
 *
 * <p>Keeping that code out of these loops keeps them small, and they must be compiled before a short run is over.
 */
public final class PlainFields {
    private int[] declined = {};
    private int declinedCount;

    public int declinedCount() {
        return declinedCount;
    }

    public int declinedRow(int index) {
        return declined[index];
    }

    /** Reads integers, declining those outside a range. */
    public void readIntegers(FieldTable table, int field, long lowest, long highest, long[] out) {
        int[] rows = reserve(table.rows);
        byte[] bytes = table.bytes;
        int[] bounds = table.bounds;
        int[] firstBounds = table.firstBounds;
        int count = 0;
        for (int row = 0, rowCount = table.rows; row < rowCount; row++) {
            int bound = firstBounds[row] + field;
            int inset = table.inset(bounds[bound] + 1);
            int start = bounds[bound] + 1 + inset;
            int end = bounds[bound + 1] - inset;
            long value = start >= end ? PlainNumbers.DECLINED : PlainNumbers.parseLong(bytes, start, end);
            out[row] = value;
            if (value < lowest || value > highest) {
                rows[count++] = row;
            }
        }
        declinedCount = count;
    }

    public void readFloats(FieldTable table, int field, byte point, double[] out) {
        int[] rows = reserve(table.rows);
        byte[] bytes = table.bytes;
        int[] bounds = table.bounds;
        int[] firstBounds = table.firstBounds;
        int count = 0;
        for (int row = 0, rowCount = table.rows; row < rowCount; row++) {
            int bound = firstBounds[row] + field;
            int inset = table.inset(bounds[bound] + 1);
            int start = bounds[bound] + 1 + inset;
            int end = bounds[bound + 1] - inset;
            double value = start >= end ? Double.NaN : PlainNumbers.parseDouble(bytes, start, end, point);
            out[row] = value;
            if (Double.isNaN(value)) {
                rows[count++] = row;
            }
        }
        declinedCount = count;
    }

    /** Declines what {@link #readIntegers} would, for a range that holds all short natural numbers, and keeps no value. */
    public void checkIntegers(FieldTable table, int field, long lowest, long highest) {
        int count = listOtherThanShortNaturals(table, field);
        declinedCount = 0;
        for (int index = 0; index < count; index++) {
            int inset = table.inset(table.start(declined[index], field));
            int start = table.start(declined[index], field) + inset;
            int end = table.end(declined[index], field) - inset;
            long value = start >= end ? PlainNumbers.DECLINED : PlainNumbers.parseLong(table.bytes, start, end);
            declined[declinedCount] = declined[index];
            declinedCount += value < lowest || value > highest ? 1 : 0;
        }
    }

    /** Declines what {@link #readFloats} would, and keeps no value. */
    public void checkFloats(FieldTable table, int field, byte point) {
        int count = listOtherThanShortFractions(table, field, point);
        declinedCount = 0;
        for (int index = 0; index < count; index++) {
            int inset = table.inset(table.start(declined[index], field));
            int start = table.start(declined[index], field) + inset;
            int end = table.end(declined[index], field) - inset;
            declined[declinedCount] = declined[index];
            declinedCount +=
                    start >= end || Double.isNaN(PlainNumbers.parseDouble(table.bytes, start, end, point)) ? 1 : 0;
        }
    }

    private int listOtherThanShortNaturals(FieldTable table, int field) {
        int[] rows = reserve(table.rows);
        int count = 0;
        for (int row = 0; row < table.rows; row++) {
            if (!PlainNumbers.isShortNatural(table.bytes, table.start(row, field), table.end(row, field))) {
                rows[count++] = row;
            }
        }
        return count;
    }

    private int listOtherThanShortFractions(FieldTable table, int field, byte point) {
        int[] rows = reserve(table.rows);
        int count = 0;
        for (int row = 0; row < table.rows; row++) {
            rows[count] = row;
            count += PlainNumbers.isShortFraction(table.bytes, table.start(row, field), table.end(row, field), point)
                    ? 0
                    : 1;
        }
        return count;
    }

    public void declineAll(int rowCount) {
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

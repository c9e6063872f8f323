package io.dstream.transforms.internal.function.aggregate;

import io.dstream.internal.hash.PagedLongArray;
import java.util.Arrays;

/**
 * Some rows of a chunk, and the group of each: as a list, or as ranges of adjacent rows. Groups are numbered from 0, in the order
 * in which they first appear.
 */
public final class GroupedRows {
    /** Shorter ranges are faster as a list, whose loops have no end to foresee for each. */
    private static final int SHORTEST_RANGES = 8;

    private static final int FEWEST_ROWS_OF_LARGE_GROUP = 32;

    /** Rows of one group often follow each other, so they take turns at so many parts, lest each wait for the one before. */
    static final int PARTS = 4;

    /** Rows whose groups are fetched together, few enough to stay in cache for all accumulators. */
    static final int BATCH = 256;

    /** The listed rows lie in this array, between {@link #from} and {@link #to}. */
    int[] rows = {};

    int from;
    int to;

    /** The group of each listed row, by its place in the chunk. */
    int[] groups = {};

    /** Where each range starts, and then where the last ends. Their groups count up from the first. */
    int[] bounds = {};

    int ranges;
    int firstGroup;

    /** Whether all rows are listed in order, and their groups are worth adding up in {@link #PARTS}. */
    boolean areFewLargeGroups;

    /** See {@link PagedLongArray#prefetch}. */
    long fetched;

    private int[] scratch = {};
    private boolean areCounted;
    private int[] partSizes = {};
    private double[] partSums = {};
    private boolean isListed;
    private int groupCount;
    private int[] allRows = {};
    private int[] ownGroups = {};
    private final int[] ownBounds = new int[2];
    private int[] firstRows = {};
    private int newGroups;

    /**
     * Takes the rows that part of an array lists, and returns them.
     *
     * @param groupOfRow the groups, by row of the chunk
     * @param groupsBefore how many groups there were without these rows
     * @param groupsAfter how many there are with them
     */
    public GroupedRows ofList(int[] list, int start, int end, int[] groupOfRow, int groupsBefore, int groupsAfter) {
        list(list, start, end, groupOfRow);
        ranges = 0;
        countGroups(groupsBefore, groupsAfter);
        for (int index = start, found = 0; found < newGroups; index++) {
            firstRows[found] = list[index];
            found += (groupsBefore + found - 1 - groupOfRow[list[index]]) >>> 31;
        }
        return this;
    }

    /** Does the same for all rows of a chunk. */
    public GroupedRows ofAll(int size, int[] groupOfRow, int groupsBefore, int groupsAfter) {
        return ofList(allRows(size), 0, size, groupOfRow, groupsBefore, groupsAfter);
    }

    /**
     * Takes all rows of a chunk, given the first of each of so many groups, and returns them. They are for states that start empty and
     * will be merged, so that the rows of a group may be added up in parts.
     */
    public GroupedRows ofPartialGroups(int size, int[] groupOfRow, int[] firstRowOfGroup, int count) {
        list(allRows(size), 0, size, groupOfRow);
        ranges = 0;
        countGroups(0, count);
        System.arraycopy(firstRowOfGroup, 0, firstRows, 0, count);
        areFewLargeGroups = size >= (long) FEWEST_ROWS_OF_LARGE_GROUP * count;
        return this;
    }

    /** Takes so many ranges, none of them empty, which are each a new group, and returns them. */
    public GroupedRows ofRanges(int[] startsAndEnd, int count) {
        return ofRanges(startsAndEnd, count, 0, 0);
    }

    /** Takes all rows of a chunk as those of one group, given how many groups there were without them, and returns them. */
    public GroupedRows ofOneGroup(int size, int group, int groupsBefore) {
        ownBounds[1] = size;
        return ofRanges(ownBounds, 1, group, groupsBefore);
    }

    private GroupedRows ofRanges(int[] startsAndEnd, int count, int first, int groupsBefore) {
        bounds = startsAndEnd;
        ranges = count;
        firstGroup = first;
        isListed = false;
        countGroups(groupsBefore, Math.max(groupsBefore, first + count));
        System.arraycopy(bounds, count - newGroups, firstRows, 0, newGroups);
        return this;
    }

    private void countGroups(int before, int after) {
        areFewLargeGroups = false;
        areCounted = false;
        groupCount = after;
        newGroups = after - before;
        if (firstRows.length < newGroups) {
            firstRows = new int[newGroups + newGroups / 4];
        }
    }

    private void list(int[] list, int start, int end, int[] groupOfRow) {
        rows = list;
        from = start;
        to = end;
        groups = groupOfRow;
        isListed = true;
    }

    private int[] allRows(int size) {
        if (allRows.length < size) {
            allRows = new int[size + size / 4];
            for (int row = 0; row < allRows.length; row++) {
                allRows[row] = row;
            }
        }
        return allRows;
    }

    boolean areLongRanges() {
        return ranges == 1 || bounds[ranges] - bounds[0] >= (long) SHORTEST_RANGES * ranges;
    }

    /** Returns these rows, listed even if they came as ranges. */
    GroupedRows listed() {
        if (!isListed) {
            list(allRows(bounds[ranges]), bounds[0], bounds[ranges], ownGroups);
            if (ownGroups.length < to) {
                ownGroups = new int[allRows.length];
                groups = ownGroups;
            }
            numberRanges();
        }
        return this;
    }

    private void numberRanges() {
        Arrays.fill(groups, from, to, 0);
        for (int range = 1; range < ranges; range++) {
            groups[bounds[range]] = 1;
        }
        for (int row = from, group = firstGroup; row < to; row++) {
            group += groups[row];
            groups[row] = group;
        }
    }

    /** Returns the part, among those of a few large groups, to which a row belongs. */
    static int partOf(int[] groups, int row) {
        return groups[row] * PARTS + (row & (PARTS - 1));
    }

    /** Returns so many zeros for each part, which are valid until the next call. */
    double[] partSums(int each) {
        int length = groupCount * PARTS * each;
        if (partSums.length < length) {
            partSums = new double[length + length / 4];
        }
        Arrays.fill(partSums, 0, length, 0);
        return partSums;
    }

    /** Returns the rows of one of a few large groups. */
    int sizeOf(int group) {
        if (!areCounted) {
            countParts();
        }
        int size = 0;
        for (int part = 0; part < PARTS; part++) {
            size += partSizes[group * PARTS + part];
        }
        return size;
    }

    private void countParts() {
        int[] sizes = new int[groupCount * PARTS];
        for (int row = 0; row < to; row++) {
            sizes[partOf(groups, row)]++;
        }
        partSizes = sizes;
        areCounted = true;
    }

    /** Returns room for a number for each row of a batch. */
    int[] scratch() {
        if (scratch.length == 0) {
            scratch = new int[BATCH];
        }
        return scratch;
    }

    int groupCount() {
        return groupCount;
    }

    /** Returns how many groups have their first row among these. */
    public int newGroups() {
        return newGroups;
    }

    /** Returns an array that starts with those rows. */
    public int[] firstRows() {
        return firstRows;
    }
}

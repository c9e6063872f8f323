package io.dstream.transforms.internal.function.aggregate;

import java.util.Arrays;

/**
 * The rows of a chunk, cut into consecutive ranges that each belong to one group. Groups are numbered from 0, in the order
 * in which they first appear.
 */
public final class GroupRanges {
    private int[] ends = new int[1];
    private int[] ownGroups = new int[1];
    private int[] groups = ownGroups;
    private int count;
    private int groupCount;
    private boolean areRows;

    public void clear() {
        groups = ownGroups;
        count = 0;
        groupCount = 0;
        areRows = false;
    }

    /** Adds the rows from the end of the last range up to {@code end}, which are at least one, to a group. */
    public void add(int end, int group) {
        if (count == ends.length) {
            ends = Arrays.copyOf(ends, 2 * count);
            ownGroups = Arrays.copyOf(ownGroups, 2 * count);
            groups = ownGroups;
        }
        groups[count] = group;
        ends[count++] = end;
        groupCount = Math.max(groupCount, group + 1);
    }

    /** Makes each row a range, in the group that an array gives it. There are so many groups, counting earlier chunks'. */
    public void setRows(int[] groupOfRow, int rows, int allGroups) {
        groups = groupOfRow;
        count = rows;
        groupCount = allGroups;
        areRows = true;
    }

    /** Tells whether each range is one row, for which an accumulator may have a faster loop. */
    boolean areRows() {
        return areRows;
    }

    int count() {
        return count;
    }

    /** Returns one more than the highest group. */
    public int groupCount() {
        return groupCount;
    }

    int start(int range) {
        return areRows || range == 0 ? range : ends[range - 1];
    }

    int end(int range) {
        return areRows ? range + 1 : ends[range];
    }

    int group(int range) {
        return groups[range];
    }
}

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

    /** Creates an empty list. */
    public GroupRanges() {}

    /** Empties the list. */
    public void clear() {
        groups = ownGroups;
        count = 0;
        groupCount = 0;
        areRows = false;
    }

    /** Adds the rows from the end of the last run up to {@code end}, which are at least one, to a group. */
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

    /** Makes each row a run, in the group that an array gives it. There are so many groups, counting earlier chunks'. */
    public void setRows(int[] groupOfRow, int rows, int allGroups) {
        groups = groupOfRow;
        count = rows;
        groupCount = allGroups;
        areRows = true;
    }

    /** Tells whether each run is one row, for which an accumulator may have a faster loop. */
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

    int start(int run) {
        return areRows || run == 0 ? run : ends[run - 1];
    }

    int end(int run) {
        return areRows ? run + 1 : ends[run];
    }

    int group(int run) {
        return groups[run];
    }
}

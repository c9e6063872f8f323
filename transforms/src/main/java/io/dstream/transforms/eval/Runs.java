package io.dstream.transforms.eval;

/** Consecutive ranges of the rows of a chunk, each of which belongs to one group. */
public final class Runs {
    private final int[] bounds;
    private final int[] groups;
    private int count;
    private int groupCount;

    /** Creates an empty list with room for some runs. */
    public Runs(int capacity) {
        bounds = new int[capacity + 1];
        groups = new int[capacity];
    }

    /** Empties the list, so that the next run starts at a row. */
    public void startAt(int row) {
        bounds[0] = row;
        count = 0;
        groupCount = 0;
    }

    /** Adds the rows from the end of the last run up to {@code end}, which are at least one, to a group. */
    public void add(int end, int group) {
        groups[count] = group;
        bounds[++count] = end;
        groupCount = Math.max(groupCount, group + 1);
    }

    /** Tells whether there is no room for another run. */
    public boolean isFull() {
        return count == groups.length;
    }

    int count() {
        return count;
    }

    /** Returns one more than the highest group. */
    int groupCount() {
        return groupCount;
    }

    int start(int run) {
        return bounds[run];
    }

    int end(int run) {
        return bounds[run + 1];
    }

    int group(int run) {
        return groups[run];
    }
}

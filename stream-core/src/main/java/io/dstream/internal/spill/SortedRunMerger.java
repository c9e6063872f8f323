package io.dstream.internal.spill;

import java.util.List;

/** Merges sorted runs through a tree of losers. Of records with equal keys, that of the earlier run comes first. */
public final class SortedRunMerger {
    /** The runs are too many for the processor to see that each is read in order. */
    private static final int FETCH_AHEAD = 128;

    /** The key length of a run that has ended. */
    private static final int ENDED = -1;

    private final RowPageCursor[] runs;

    // The start of each run's current key, which decides most matches.
    private final long[] firstWords;
    private final long[] secondWords;
    private final int[] keyWords;

    /** The loser of the match at each node. The root is 1, and the leaves follow the nodes. */
    private final int[] losers;

    private int winner;

    @SuppressWarnings("UnusedVariable") // Storing what was fetched keeps the compiler from dropping the loads.
    private int fetched;

    /** Takes at least one run. */
    public SortedRunMerger(List<RowPageCursor> cursors) {
        runs = cursors.toArray(new RowPageCursor[0]);
        firstWords = new long[runs.length];
        secondWords = new long[runs.length];
        keyWords = new int[runs.length];
        losers = new int[runs.length];
        for (int run = 0; run < runs.length; run++) {
            advance(run);
        }
        winner = play(1);
    }

    /** Replaces the records of a page by the next ones, which are about so many bytes, and tells whether there were any. */
    boolean fill(RowPage page, int bytes, int mostRecords) {
        page.clear();
        while (keyWords[winner] != ENDED && page.count < mostRecords) {
            RowPageCursor next = runs[winner];
            if (page.used + next.length > bytes && page.count > 0) {
                break;
            }
            page.reserve(next.length, bytes);
            page.append(next.bytes, next.record, next.length);
            advance(winner);
            replay();
        }
        return page.count > 0;
    }

    private int play(int node) {
        if (node >= runs.length) {
            return node - runs.length;
        }
        int left = play(2 * node);
        int right = play(2 * node + 1);
        boolean leftWins = beats(left, right);
        losers[node] = leftWins ? right : left;
        return leftWins ? left : right;
    }

    /** Uses masks in place of branches, each of which would be a coin toss on shuffled keys. */
    private void replay() {
        int best = winner;
        long first = firstWords[best];
        long second = secondWords[best];
        for (int node = (best + runs.length) >> 1; node > 0; node >>= 1) {
            int other = losers[node];
            long otherFirst = firstWords[other];
            long otherSecond = secondWords[other];
            long firstsDiffer = otherFirst ^ first;
            long secondsDiffer = otherSecond ^ second;
            long loses = isLess(otherFirst, first) | (isLess(otherSecond, second) & ~isLess(first, otherFirst));
            if ((firstsDiffer | secondsDiffer) == 0) {
                loses = breaksTie(other, best) ? -1 : 0;
            }
            int swap = (other ^ best) & (int) loses;
            losers[node] = other ^ swap;
            best ^= swap;
            first ^= firstsDiffer & loses;
            second ^= secondsDiffer & loses;
        }
        winner = best;
    }

    /** Returns all ones or zero: the sign of the difference, corrected where that overflows. */
    private static long isLess(long left, long right) {
        long difference = left - right;
        return (difference ^ ((left ^ right) & (difference ^ left))) >> 63;
    }

    private void advance(int run) {
        RowPageCursor cursor = runs[run];
        if (cursor.next()) {
            fetched += RowPage.touch(cursor.bytes, Math.min(cursor.record + cursor.length + FETCH_AHEAD, cursor.end));
            int words = RowPage.keyWords(cursor.bytes, cursor.record);
            keyWords[run] = words;
            firstWords[run] = words > 0 ? RowPage.keyWord(cursor.bytes, cursor.record, 0) : 0;
            secondWords[run] = words > 1 ? RowPage.keyWord(cursor.bytes, cursor.record, 1) : 0;
        } else {
            keyWords[run] = ENDED;
            firstWords[run] = Long.MAX_VALUE;
            secondWords[run] = Long.MAX_VALUE;
        }
    }

    private boolean beats(int run, int other) {
        if (firstWords[run] != firstWords[other]) {
            return firstWords[run] < firstWords[other];
        }
        return secondWords[run] != secondWords[other] ? secondWords[run] < secondWords[other] : breaksTie(run, other);
    }

    private boolean breaksTie(int run, int other) {
        if (keyWords[run] == ENDED || keyWords[other] == ENDED) {
            return keyWords[other] == ENDED;
        }
        for (int index = 2; index < keyWords[run]; index++) {
            long word = RowPage.keyWord(runs[run].bytes, runs[run].record, index);
            long otherWord = RowPage.keyWord(runs[other].bytes, runs[other].record, index);
            if (word != otherWord) {
                return word < otherWord;
            }
        }
        return run < other;
    }
}

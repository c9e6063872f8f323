package io.dstream.spill;

import java.util.List;

/** Merges sorted runs through a tree of losers. Of records with equal keys, that of the earlier run comes first. */
final class Merge {
    private static final int MAX_ROWS_AT_ONCE = 8192;

    /** The key length of a run that has ended. */
    private static final int ENDED = -1;

    private final RecordCursor[] runs;

    // The start of each run's current key, which decides most matches.
    private final long[] firstWords;
    private final long[] secondWords;
    private final int[] keyWords;

    /** The loser of the match at each node. The root is 1, and the leaves follow the nodes. */
    private final int[] losers;

    private int winner;

    /** Takes at least one run. */
    Merge(List<RecordCursor> cursors) {
        runs = cursors.toArray(new RecordCursor[0]);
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
    boolean fill(Page page, int bytes) {
        page.clear();
        while (keyWords[winner] != ENDED && page.count < MAX_ROWS_AT_ONCE) {
            RecordCursor next = runs[winner];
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

    private void replay() {
        int best = winner;
        for (int node = (best + runs.length) >> 1; node > 0; node >>= 1) {
            int other = losers[node];
            // A mask in place of a branch, which on shuffled keys would be a coin toss.
            int swap = (other ^ best) & (beats(other, best) ? -1 : 0);
            losers[node] = other ^ swap;
            best ^= swap;
        }
        winner = best;
    }

    private void advance(int run) {
        RecordCursor cursor = runs[run];
        if (cursor.next()) {
            int words = Page.keyWords(cursor.bytes, cursor.record);
            keyWords[run] = words;
            firstWords[run] = words > 0 ? Page.keyWord(cursor.bytes, cursor.record, 0) : 0;
            secondWords[run] = words > 1 ? Page.keyWord(cursor.bytes, cursor.record, 1) : 0;
        } else {
            keyWords[run] = ENDED;
            firstWords[run] = Long.MAX_VALUE;
            secondWords[run] = Long.MAX_VALUE;
        }
    }

    private boolean beats(int run, int other) {
        long first = firstWords[run];
        long otherFirst = firstWords[other];
        return first != otherFirst ? first < otherFirst : beatsAfterFirstWord(run, other);
    }

    private boolean beatsAfterFirstWord(int run, int other) {
        if (secondWords[run] != secondWords[other]) {
            return secondWords[run] < secondWords[other];
        }
        if (keyWords[run] == ENDED || keyWords[other] == ENDED) {
            return keyWords[other] == ENDED;
        }
        for (int index = 2; index < keyWords[run]; index++) {
            long word = Page.keyWord(runs[run].bytes, runs[run].record, index);
            long otherWord = Page.keyWord(runs[other].bytes, runs[other].record, index);
            if (word != otherWord) {
                return word < otherWord;
            }
        }
        return run < other;
    }
}

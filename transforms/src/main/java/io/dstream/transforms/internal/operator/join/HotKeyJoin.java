package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.union.NullBuffers;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Joins left rows with right ones that all have one key and do not fit in memory, by reading those again for each match. */
final class HotKeyJoin {
    private final JoinPlan plan;
    private final Dstream rights;
    private final MatchCounts counts;
    private final Consumer<Chunk> output;
    private final KeyEncoder keys;
    private final long[] key;
    private final ChunkBuffer repeated;
    private final NullBuffers nulls = new NullBuffers();
    private boolean hasMatched;

    HotKeyJoin(JoinPlan plan, Dstream rights, long[] key, MatchCounts counts, Consumer<Chunk> output) {
        this.plan = plan;
        this.rights = rights;
        this.key = key;
        this.counts = counts;
        this.output = output;
        this.keys = KeyEncoder.of(plan.left().keys());
        this.repeated = new ChunkBuffer(plan.left().schema(), plan.left().output());
    }

    /** Returns the encoded key of some right rows, or null if they have different ones. */
    static long @Nullable [] onlyKey(JoinPlan plan, Dstream rights) {
        KeyEncoder keys = KeyEncoder.of(plan.right().keys());
        long[] key = null;
        while (rights.next()) {
            keys.encode(rights.chunk());
            key = key == null ? keys.copy(0) : key;
            if (keys.compare(0, key) != 0 || keys.rangeEnd(0) < keys.size()) {
                return null;
            }
        }
        return key;
    }

    boolean hasMatched() {
        return hasMatched;
    }

    void join(Chunk lefts) {
        keys.encode(lefts);
        int matched = 0;
        int from = 0;
        for (int row = 0; row < lefts.size(); row++) {
            if (keys.compare(row, key) == 0
                    && !JoinColumns.hasNullKey(lefts, plan.left().keys(), row)) {
                addUnmatched(lefts.slice(from, row));
                addMatched(lefts.slice(row, row + 1));
                matched++;
                from = row + 1;
            }
        }
        addUnmatched(lefts.slice(from, lefts.size()));
        hasMatched |= matched > 0;
        counts.add(lefts, lefts.size() - matched, rights.numObs() > 1 ? matched : 0);
    }

    private void addUnmatched(Chunk lefts) {
        if (lefts.size() > 0 && plan.joinType().keepsUnmatchedLeft()) {
            output.accept(plan.combine(
                    lefts, nulls.of(plan.right().schema(), plan.right().output(), lefts.size())));
        }
    }

    private void addMatched(Chunk left) {
        if (plan.joinType().pairsRows()) {
            rights.reset();
            while (rights.next()) {
                pair(left, rights.chunk());
            }
        } else if (!plan.joinType().keepsUnmatchedLeft()) {
            output.accept(plan.combine(left, null));
        }
    }

    private void pair(Chunk left, Chunk page) {
        int[] same = new int
                [(int) Math.max(
                        1, Math.min(page.size(), MemoryBudget.of(plan.run()).slot() / left.byteSize(0, 1)))];
        for (int from = 0; from < page.size(); from += same.length) {
            Chunk some = page.slice(from, Math.min(from + same.length, page.size()));
            output.accept(plan.combine(repeated.gather(left, same, some.size()), some));
        }
    }
}

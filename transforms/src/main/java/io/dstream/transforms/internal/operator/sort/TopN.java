package io.dstream.transforms.internal.operator.sort;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.internal.hash.KeyEncoder;
import io.dstream.internal.hash.SortKey;
import io.dstream.internal.sort.ExternalSorter;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first rows of a sort without sorting the rest. Whenever it holds several times too many, it keeps the best, and
 * from then on turns away every row that does not beat the last of those.
 */
public final class TopN implements AutoCloseable {
    private static final long MAX_LIMIT = Integer.MAX_VALUE;

    private static final int SURPLUS = 3;
    private static final int FEWEST_WORTH_PRUNING = 1 << 14;

    private final long limit;
    private final KeyEncoder keys;
    private final Selection better = new Selection();
    private final ChunkBuffer kept;
    private ExternalSorter candidates;
    private ExternalSorter survivors;
    private long @Nullable [] worst;

    private TopN(Schema schema, List<SortKey> order, Request request) {
        BitSet columns = (BitSet) request.columns().clone();
        order.forEach(key -> columns.set(key.position()));
        this.limit = request.limit();
        this.keys = new KeyEncoder(order);
        this.kept = new ChunkBuffer(schema, columns);
        this.candidates = new ExternalSorter(schema, columns, order, request.run());
        this.survivors = new ExternalSorter(schema, columns, order, request.run());
    }

    /** Adds to a sorter as many of the best rows as the limit of a request, or all rows if that is huge. */
    public static void select(Dstream rows, List<SortKey> order, Request request, ExternalSorter target) {
        if (request.limit() > MAX_LIMIT) {
            while (rows.next()) {
                target.add(rows.chunk());
            }
            return;
        }
        try (TopN top = new TopN(rows.schema(), order, request)) {
            while (rows.next()) {
                top.offer(rows.chunk());
            }
            top.handOver(target::add);
        }
    }

    private void offer(Chunk chunk) {
        candidates.add(worst == null ? chunk : beating(worst, chunk));
        if (candidates.size() >= Math.max(SURPLUS * limit, FEWEST_WORTH_PRUNING)) {
            handOver(best -> {
                survivors.add(best);
                worst = keys.encode(best.slice(best.size() - 1, best.size())).copy(0);
            });
            ExternalSorter emptied = candidates;
            emptied.clear();
            candidates = survivors;
            survivors = emptied;
        }
    }

    private Chunk beating(long[] key, Chunk chunk) {
        keys.encode(chunk);
        better.selectAll(chunk.size());
        better.keepIf(row -> keys.compare(row, key) < 0);
        return kept.filter(chunk, better);
    }

    private void handOver(Consumer<Chunk> target) {
        try (Dstream sorted = candidates.sorted()) {
            for (long left = limit;
                    left > 0 && sorted.next();
                    left -= sorted.chunk().size()) {
                target.accept(sorted.chunk()
                        .slice(0, (int) Math.min(left, sorted.chunk().size())));
            }
        }
    }

    @Override
    public void close() {
        candidates.close();
        survivors.close();
    }
}

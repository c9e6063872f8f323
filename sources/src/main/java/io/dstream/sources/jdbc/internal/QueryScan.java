package io.dstream.sources.jdbc.internal;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.internal.spill.RowBuffer;
import org.jspecify.annotations.Nullable;

/** One run of a query. A reset replays the rows that were kept, and then goes on fetching. */
public final class QueryScan extends BaseDstream {
    private final QueryDescription planned;
    private final Request request;
    private @Nullable RowFetcher fetcher;
    private @Nullable RowBuffer kept;
    private @Nullable Dstream replay;
    /** A cursor that has failed has lost rows, so each pass must fail where the first did. */
    private @Nullable RuntimeException failure;

    public QueryScan(QueryDescription planned, Request request) {
        super(planned.schema());
        this.planned = planned;
        this.request = request;
    }

    @Override
    protected @Nullable Chunk produce() {
        if (replay != null && replay.next()) {
            return replay.chunk();
        }
        endReplay();
        if (failure != null) {
            throw failure;
        }
        try {
            return fetch();
        } catch (RuntimeException thrown) {
            failure = thrown;
            throw thrown;
        }
    }

    private @Nullable Chunk fetch() {
        if (fetcher == null) {
            fetcher = new RowFetcher(planned, request);
            // An open query would lock SQLite's file against the sink of this very run.
            boolean finishesFirst = DatabaseProduct.of(planned.query().database()) == DatabaseProduct.SQLITE;
            if (finishesFirst || request.run().mayReset()) {
                kept = new RowBuffer(schema(), request.columns(), request.run());
            }
            if (finishesFirst) {
                while (fetch() != null) {
                    // Each chunk is kept.
                }
                rewind();
                return produce();
            }
        }
        Chunk chunk = fetcher.next();
        if (chunk != null && kept != null) {
            kept.add(chunk);
        }
        return chunk;
    }

    @Override
    protected void rewind() {
        endReplay();
        if (kept != null) {
            replay = kept.rows();
        } else if (fetcher != null) {
            throw new ResourceException("The rows of the query were not kept, and running it again might give others."
                    + " Put cache() after it, or write them to a file first.");
        }
    }

    private void endReplay() {
        if (replay != null) {
            replay.close();
            replay = null;
        }
    }

    @Override
    protected void release() {
        endReplay();
        if (fetcher != null) {
            fetcher.close();
        }
        if (kept != null) {
            kept.close();
        }
    }
}

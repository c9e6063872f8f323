package io.dstream.sources.parquet.internal.page;

import io.dstream.internal.exec.Failures;
import io.dstream.sources.parquet.internal.metadata.Leaf;
import io.dstream.sources.parquet.internal.metadata.ParquetInput;
import io.dstream.sources.parquet.internal.thrift.PageHeader;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A page that is loaded whole by whichever thread comes to it first, and that any number of morsels then read. A failure to load
 * it is thrown only to those that need it.
 */
public abstract sealed class HeldPage permits HeldDictionary, HeldDataPage {
    /** What the objects of a page take. */
    static final int OVERHEAD = 400;

    /** The rows of its row group that it serves. */
    public final long firstRow;

    public final long endRow;

    /** About the memory that it takes when loaded. */
    public final long weight;

    final PageHeader header;

    private final ParquetInput file;
    private final Leaf leaf;
    private final ScanMemory memory;
    private final ReentrantLock lock = new ReentrantLock();
    private volatile boolean isSettled;
    private volatile boolean wasRequired;
    private @Nullable Throwable failure;

    HeldPage(LeafPages column, PageHeader header, long firstRow, long endRow, long bytes) {
        this.file = column.file;
        this.leaf = column.leaf;
        this.memory = column.memory;
        this.header = header;
        this.firstRow = firstRow;
        this.endRow = endRow;
        this.weight = bytes + OVERHEAD;
    }

    /** Loads the page with a reader of its own. The subclass must close that, at once or when it is freed. */
    abstract void load(PageReader reader, ScanMemory memory);

    abstract void free(PagePool pool);

    /** Loads the page, unless another thread is doing so. */
    public final void prefetch() {
        if (!isSettled && lock.tryLock()) {
            loadAndUnlock();
        }
    }

    final boolean isSettled() {
        return isSettled;
    }

    /** Returns when the page is loaded. While another thread is loading it, this one loads later pages. */
    final void require() {
        for (boolean mayHelp = true; !isSettled && mayHelp && lock.isLocked(); ) {
            mayHelp = memory.pagesAhead.loadNext();
        }
        if (!isSettled) {
            lock.lock();
            loadAndUnlock();
        }
        if (!wasRequired) {
            wasRequired = true;
        }
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
    }

    private void loadAndUnlock() {
        try {
            if (!isSettled) {
                load(new PageReader(file, leaf, memory), memory);
            }
        } catch (Throwable thrown) {
            failure = thrown;
        } finally {
            isSettled = true;
            lock.unlock();
        }
    }

    public final boolean wasRequired() {
        return wasRequired;
    }

    /** Frees the page for good. When this returns, no thread is loading it. */
    public final void release() {
        lock.lock();
        try {
            isSettled = true;
            free(memory.pool);
        } finally {
            lock.unlock();
        }
    }
}

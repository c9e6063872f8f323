package io.dstream.sources.parquet.internal.page;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The pages that have room in memory and may not be loaded yet, in the order of their rows. They are work for threads that would
 * otherwise wait. Any thread may use it.
 */
public final class PagesAhead {
    private final Deque<HeldPage> pages = new ArrayDeque<>();

    PagesAhead() {}

    public synchronized void add(HeldPage page) {
        pages.add(page);
    }

    /** Forgets the first pages if they have been loaded or freed meanwhile, and tells whether any are left. */
    public synchronized boolean hasAny() {
        while (!pages.isEmpty() && pages.element().isSettled()) {
            pages.remove();
        }
        return !pages.isEmpty();
    }

    /** Loads the first, unless another thread is doing so, and tells whether there was one. */
    public boolean loadNext() {
        HeldPage page = take();
        if (page != null) {
            page.prefetch();
        }
        return page != null;
    }

    private synchronized @Nullable HeldPage take() {
        return hasAny() ? pages.remove() : null;
    }
}

package io.dstream.transforms;

import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.plan.CachedSource;
import io.dstream.transforms.internal.plan.StepChain;

/** What {@link Pipeline#cache} returns: a pipeline that owns a temporary file. Unless it is closed, the file goes when it is collected. */
public final class CachedPipeline extends Pipeline implements AutoCloseable {
    private final CachedSource cache;

    CachedPipeline(CachedSource cache, UserFunctions functions) {
        super(cache, StepChain.EMPTY, cache.settings(), functions);
        this.cache = cache;
    }

    /** Frees the file at once. Runs of this pipeline, and of those made from it, then fail, even if they are under way. */
    @Override
    public void close() {
        cache.close();
    }
}

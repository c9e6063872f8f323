package io.dstream.internal.partition;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.internal.pipeline.MorselSource;
import org.jspecify.annotations.Nullable;

/** The rows of a {@link PageMerger}, for any one thread. */
final class MergedStream extends BaseDstream {
    private final PageMerger merger;
    private final MorselSource.Reader reader;

    MergedStream(PageMerger merger) {
        super(merger.schema());
        this.merger = merger;
        this.reader = merger.newReader();
    }

    @Override
    protected @Nullable Chunk produce() {
        return reader.claim() ? reader.output() : null;
    }

    @Override
    protected void rewind() {
        merger.rewind();
    }
}

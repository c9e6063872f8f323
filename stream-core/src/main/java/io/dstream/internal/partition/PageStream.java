package io.dstream.internal.partition;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Schema;
import org.jspecify.annotations.Nullable;

/** The rows of one chain, a page at a time, for any one thread. */
final class PageStream extends BaseDstream {
    private final PageFile.Codec codec;
    private final @Nullable PageChain all;
    private @Nullable PageChain rest;

    PageStream(Schema schema, PageFile file, @Nullable PageChain pages) {
        super(schema);
        this.codec = file.new Codec();
        this.all = pages;
        this.rest = pages;
    }

    @Override
    protected @Nullable Chunk produce() {
        if (rest == null) {
            return null;
        }
        Chunk rows = codec.read(rest.first());
        rest = rest.rest();
        return rows;
    }

    @Override
    protected void rewind() {
        rest = all;
    }
}

package io.dstream.sources.arrow.internal.decode;

import java.util.List;

/**
 * Some columns of a record batch, whose buffers any thread may read through a {@linkplain ArrayData#fork fork}.
 *
 * @param columns those that were asked for, in order
 * @param release lets their memory be used again
 */
public record LoadedBatch(int rows, List<ArrayData> columns, Runnable release) {
    public static final LoadedBatch EMPTY = new LoadedBatch(0, List.of(), () -> {});
}

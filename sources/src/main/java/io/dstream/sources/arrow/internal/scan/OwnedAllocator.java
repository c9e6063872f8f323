package io.dstream.sources.arrow.internal.scan;

import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferManager;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;

/** The memory of one reader or writer. Closing it frees everything, even what Arrow loses when it fails midway. */
public final class OwnedAllocator extends RootAllocator {
    private static final int FEWEST_TO_PRUNE = 16;

    private final List<ArrowBuf> buffers = new ArrayList<>();
    private int pruneAt = FEWEST_TO_PRUNE;

    /** Creates an allocator, once {@link ArrowSetup#require} has passed. */
    public OwnedAllocator() {}

    @Override
    public synchronized ArrowBuf buffer(long size, @Nullable BufferManager manager) {
        if (buffers.size() >= pruneAt) {
            buffers.removeIf(buffer -> buffer.refCnt() == 0);
            pruneAt = Math.max(FEWEST_TO_PRUNE, 2 * buffers.size());
        }
        ArrowBuf buffer = super.buffer(size, manager);
        if (size > 0) {
            buffers.add(buffer);
        }
        return buffer;
    }

    @Override
    public synchronized void close() {
        for (ArrowBuf buffer : buffers) {
            if (buffer.refCnt() > 0) {
                buffer.getReferenceManager().release(buffer.refCnt());
            }
        }
        buffers.clear();
        super.close();
    }
}

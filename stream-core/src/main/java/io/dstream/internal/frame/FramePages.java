package io.dstream.internal.frame;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.ColumnBuffer;
import io.dstream.Request;
import io.dstream.ResourceException;
import io.dstream.Schema;
import io.dstream.internal.PackageAccess;
import io.dstream.internal.codec.TextCoder;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.pipeline.MorselSource;
import io.dstream.spi.Diagnostic;
import java.util.BitSet;
import java.util.List;
import java.util.stream.LongStream;

/** All pages of a frame, which it joins to give any range of rows. Immutable. */
public final class FramePages {
    private static final long HALF_OF_HEAP = Runtime.getRuntime().maxMemory() / 2;

    private final Schema schema;
    private final List<FramePage> pages;
    private final long rows;

    public FramePages(Schema schema, List<FramePage> pages) {
        this.schema = schema;
        this.pages = List.copyOf(pages);
        this.rows = pages.stream().mapToLong(FramePage::size).sum();
    }

    public long rows() {
        return rows;
    }

    public long byteSize() {
        return pages.stream().mapToLong(FramePage::byteSize).sum();
    }

    /** Returns the rows as morsels of at most so many. */
    public MorselSource scan(int maxRows, Request request) {
        return new FrameScan(schema, pages, rows, maxRows, request);
    }

    /** Returns the first row of each segment. */
    public long[] segmentStarts() {
        LongStream.Builder starts = LongStream.builder();
        long previous = 0;
        for (FramePage page : pages) {
            Chunk chunk = page.read(0, page.size(), new BitSet(), this::newBuffer, new TextCoder());
            for (int row = 0; row < chunk.size(); row = chunk.segmentEnd(row)) {
                long segment = chunk.segments().raw(row);
                if (page.firstRow() + row == 0 || segment != previous) {
                    starts.add(page.firstRow() + row);
                }
                previous = segment;
            }
        }
        return starts.build().toArray();
    }

    /** Returns some columns of a range of rows, in a chunk that stays valid. */
    public Chunk read(long from, long to, BitSet wanted) {
        if (from == to) {
            return Chunk.empty(schema);
        }
        try {
            return join(from, to, wanted);
        } catch (OutOfMemoryError full) {
            // The frame itself and the rest of the program may leave less than half of the heap.
            throw tooLarge("more than is left of the heap at full width");
        }
    }

    private Chunk join(long from, long to, BitSet wanted) {
        int firstPage = pageOf(from);
        ChunkBuffer joined = new ChunkBuffer(schema);
        List<FramePage> reached = pages.subList(firstPage, pageOf(to - 1) + 1);
        // The pages at both ends are too small to matter.
        if (reached.size() > 2) {
            reserve(joined, reached, to - from, wanted);
        }
        for (int index = firstPage; joined.size() < to - from; index++) {
            FramePage page = pages.get(index);
            int start = (int) Math.max(from - page.firstRow(), 0);
            int end = (int) Math.min(to - page.firstRow(), page.size());
            Chunk part = page.read(start, end, wanted, this::newBuffer, new TextCoder());
            if (part.size() == to - from) {
                return part;
            }
            joined.append(part, 0, part.size());
        }
        return joined.chunk();
    }

    /** A frame that fits may hold far more than fits at full width, and a buffer that grew by copying would take more still. */
    private static void reserve(ChunkBuffer joined, List<FramePage> reached, long rowCount, BitSet wanted) {
        long[] sizes = new long[wanted.length()];
        for (FramePage page : reached) {
            wanted.stream().forEach(position -> sizes[position] += page.widenedSize(position));
        }
        if (LongStream.of(sizes).sum() > HALF_OF_HEAP) {
            throw tooLarge(
                    "more than " + MemoryBudget.describe(HALF_OF_HEAP) + " at full width, which is half of the heap");
        }
        wanted.stream()
                .forEach(position ->
                        PackageAccess.get().reserve(joined, position, Math.toIntExact(rowCount), sizes[position]));
    }

    private static ResourceException tooLarge(String amount) {
        return new ResourceException(Diagnostic.of("These rows of the frame take " + amount
                        + ". Read them a chunk at a time with open(), or raise the heap (-Xmx).")
                .as(ResourceException.Kind.OVER_BUDGET));
    }

    private int pageOf(long row) {
        int low = 0;
        int high = pages.size() - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (pages.get(middle).firstRow() <= row) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private ColumnBuffer newBuffer(int position) {
        return ColumnBuffer.of(schema.field(position).type());
    }
}

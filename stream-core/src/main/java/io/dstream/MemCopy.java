package io.dstream;

import io.dstream.internal.codec.TextCoder;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.frame.FramePage;
import io.dstream.internal.frame.FramePages;
import io.dstream.internal.text.Messages;
import java.util.ArrayList;
import java.util.List;

/** Collects a stream in memory, as a {@link DataFrame} with the same rows and segments. */
public final class MemCopy {
    private static final int PAGE_ROWS = 1 << 15;
    private static final int PAGE_BYTES = 1 << 20;

    private final List<FramePage> pages = new ArrayList<>();
    private final TextCoder coder = new TextCoder();
    private final ChunkBuffer pending;
    private long pendingBytes;
    private long storedRows;
    private long storedBytes;

    private MemCopy(Schema schema) {
        pending = new ChunkBuffer(schema);
    }

    /** Returns the rows of a source, or throws if they take more than its memory budget. */
    public static DataFrame of(Source source) {
        return Driver.run(source.settings(), run -> {
            try (Dstream rows = source.scan(Request.all(source, run))) {
                MemCopy copy = new MemCopy(rows.schema());
                MemoryBudget budget = MemoryBudget.of(run);
                while (rows.next()) {
                    copy.add(rows.chunk());
                    if (copy.storedBytes > budget.frame()) {
                        throw budget.exceeded(
                                "The frame, after " + Messages.count(copy.storedRows, "row") + ",",
                                budget.frame(),
                                "Collect fewer rows or columns, convert floats to float32");
                    }
                }
                return copy.toFrame(rows.schema(), source.chunkSize());
            }
        });
    }

    static DataFrame of(Chunk chunk, int chunkSize) {
        MemCopy copy = new MemCopy(chunk.schema());
        copy.add(chunk);
        return copy.toFrame(chunk.schema(), chunkSize);
    }

    private void add(Chunk chunk) {
        int from = 0;
        while (from < chunk.size()) {
            int to = from + Math.min(PAGE_ROWS - pending.size(), chunk.size() - from);
            pending.append(chunk, from, to);
            pendingBytes += chunk.byteSize(from, to);
            if (pending.size() == PAGE_ROWS || pendingBytes >= PAGE_BYTES) {
                storePending();
            }
            from = to;
        }
    }

    private void storePending() {
        FramePage page = new FramePage(pending.chunk(), storedRows, coder);
        pages.add(page);
        storedRows += page.size();
        storedBytes += page.byteSize();
        pending.clear();
        pendingBytes = 0;
    }

    private DataFrame toFrame(Schema schema, int chunkSize) {
        if (pending.size() > 0) {
            storePending();
        }
        return new DataFrame(schema, new FramePages(schema, pages), chunkSize);
    }
}

package io.dstream.internal.spill;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Any number of rows, to be read again in their order: in memory or, beyond the reservation, in a temporary file. */
public final class RowBuffer implements AutoCloseable {
    private final RowLayout layout;
    private final Run run;

    private final MemoryReservation reservation;
    private final RowPageWriter writer;
    private final int pageBytes;
    private final List<RowPage> pages = new ArrayList<>();
    private RowPage last = new RowPage();
    private long heldBytes;
    private long size;
    private @Nullable SpillFile file;

    /** Creates an empty buffer that keeps some columns, and the segment numbers if there are any. */
    public RowBuffer(Schema schema, BitSet columns, Run run) {
        this.layout = new RowLayout(schema, columns, List.of());
        this.run = run;

        this.reservation = MemoryBudget.of(run).newReservation();
        this.writer = new RowPageWriter(layout);
        this.pageBytes = MemoryBudget.of(run).pageBytes(layout.columnCount());
    }

    /** Returns the number of rows. */
    public long size() {
        return size;
    }

    /** Takes a copy of the rows of a chunk. */
    public void add(Chunk chunk) {
        size += chunk.size();
        for (int from = 0; from < chunk.size(); ) {
            int written = writer.write(chunk, from, last, pageBytes);
            from += written;
            if (written == 0) {
                turnPage();
            }
        }
    }

    /** Returns a new stream of the rows. Once they change, it must be reset, and then gives the new ones. */
    public Dstream rows() {
        return new RowPageStream(layout, this::records, pageBytes, MemoryBudget.of(run));
    }

    /** Removes all rows, which is cheap if they were few. */
    public void clear() {
        dropPages();
        last.clear();
        size = 0;
        if (file != null) {
            file.close();
            file = null;
        }
    }

    @Override
    public void close() {
        clear();
    }

    private void turnPage() {
        if (file == null && reservation.hold(heldBytes + last.bytes.length)) {
            heldBytes += last.bytes.length;
            pages.add(last);
            last = new RowPage();
            last.reserve(pageBytes, pageBytes);
            return;
        }
        if (file == null) {
            file = new SpillFile(run);
            pages.forEach(file::append);
            dropPages();
        }
        file.append(last);
        last.clear();
    }

    private void dropPages() {
        pages.clear();
        heldBytes = 0;
        reservation.release();
    }

    private RowPageCursor records() {
        if (file != null) {
            turnPage();
            return file.read(0, file.size(), pageBytes);
        }
        List<RowPage> all = new ArrayList<>(pages);
        all.add(last);
        return RowPageCursor.over(all);
    }
}

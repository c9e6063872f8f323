package io.dstream.internal.partition;

import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.LongColumn;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.ValueRange;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.partition.PageFile.Page;
import java.util.BitSet;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** What the partitions of one file share as they write: its layout, its codecs, and the memory of their open pages. Threads may share it. */
final class PageWriter implements AutoCloseable {
    /** The position of the numbers in rows that are never merged. */
    static final int UNNUMBERED = -1;

    final Schema schema;
    final BitSet columns;
    final int numbers;
    final long pageBytes;
    final PageFile file;

    private final MemoryReservation reservation;
    private final Queue<PageFile.Codec> idleCodecs = new ConcurrentLinkedQueue<>();
    private int openPages;

    PageWriter(Schema schema, BitSet columns, int numbers, long pageBytes, Run run) {
        this.schema = schema;
        this.columns = (BitSet) columns.clone();
        this.numbers = numbers;
        this.pageBytes = pageBytes;
        this.file = new PageFile(schema, run);
        this.reservation = MemoryBudget.of(run).newReservation();
    }

    /** Returns an empty page, which is charged to the budget until it is {@linkplain #release released}. */
    ChunkBuffer open() {
        countOpenPages(1);
        return new ChunkBuffer(schema, columns);
    }

    void release() {
        countOpenPages(-1);
    }

    /** Buffers grow by half, and a codec has about as much again. */
    private synchronized void countOpenPages(int more) {
        openPages += more;
        reservation.hold(2 * pageBytes * openPages);
    }

    /** Returns what some rows take in a page. A row counts for something even if it has no columns. */
    long bytesOf(Chunk rows, int from, int to) {
        long total = (long) (to - from) * (schema.isSegmented() ? Long.BYTES : 1);
        for (int position = columns.nextSetBit(0); position >= 0; position = columns.nextSetBit(position + 1)) {
            total += rows.has(position) ? rows.column(position).byteSize(from, to) : 0;
        }
        return total;
    }

    /** Writes rows that take so many bytes, at the end of a chain or as a new one. A codec that a long row has enlarged is not kept. */
    Page write(Chunk rows, long bytes, @Nullable Page last) {
        PageFile.Codec idle = idleCodecs.poll();
        PageFile.Codec codec = idle == null ? file.new Codec() : idle;
        Page page = codec.write(rows, numbersOf(rows), last);
        if (bytes <= 2 * pageBytes) {
            idleCodecs.add(codec);
        }
        return page;
    }

    private ValueRange numbersOf(Chunk rows) {
        LongColumn column = numbers == UNNUMBERED ? null : (LongColumn) rows.column(numbers);
        return column == null ? new ValueRange(0, 0) : new ValueRange(column.raw(0), column.raw(rows.size() - 1));
    }

    synchronized void dropCodecsIfIdle() {
        if (openPages == 0) {
            idleCodecs.clear();
        }
    }

    @Override
    public synchronized void close() {
        reservation.release();
        file.close();
    }
}

package io.dstream.sources.xlsx.internal;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.internal.exec.RunContext;
import io.dstream.internal.spill.TempFile;
import io.dstream.internal.text.Words;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The strings that the cells of a workbook refer to by number. Those that the memory budget has no room for go to disk. */
final class SharedStrings implements AutoCloseable {
    /** The header of an array, its padding, and its place in a list that is growing. */
    private static final int OVERHEAD = 32;

    private static final int STRINGS_PER_CHECKPOINT = 1 << 12;

    private final Run run;
    private final MemoryReservation memory;
    private final List<byte[]> held = new ArrayList<>();
    private long heldBytes;
    private @Nullable Overflow overflow;
    private long count;

    SharedStrings(Run run) {
        this.run = run;
        this.memory = MemoryBudget.of(run).newReservation();
    }

    void add(String text) {
        if (count++ % STRINGS_PER_CHECKPOINT == 0) {
            RunContext.of(run).checkpoint();
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (overflow == null && memory.hold(heldBytes)) {
            heldBytes += OVERHEAD + bytes.length;
            held.add(bytes);
        } else {
            overflow = overflow == null ? new Overflow() : overflow;
            overflow.add(bytes);
        }
    }

    /** Returns null if there is no such string. */
    byte @Nullable [] get(long index) {
        if (index < 0 || index >= count) {
            return null;
        }
        return overflow == null || index < held.size() ? held.get((int) index) : overflow.get(index - held.size());
    }

    @Override
    public void close() {
        memory.release();
        if (overflow != null) {
            overflow.texts.file.close();
            overflow.bounds.file.close();
        }
    }

    /** Strings end to end in one file, and in another the position at which each starts and the last one ends. */
    private final class Overflow {
        private final BufferedFile texts = new BufferedFile(run);
        private final BufferedFile bounds = new BufferedFile(run);
        private final byte[] word = new byte[Long.BYTES];
        private long length;

        Overflow() {
            bounds.append(word);
        }

        void add(byte[] text) {
            texts.append(text);
            length += text.length;
            Words.write(word, 0, length);
            bounds.append(word);
        }

        byte[] get(long index) {
            byte[] range = bounds.read(index * Long.BYTES, 2 * Long.BYTES);
            long start = Words.read(range, 0);
            return texts.read(start, (int) (Words.read(range, Long.BYTES) - start));
        }
    }

    private static final class BufferedFile {
        private static final int BUFFER_BYTES = 1 << 16;

        private final TempFile file;
        private final ByteArrayOutputStream pending = new ByteArrayOutputStream();

        BufferedFile(Run run) {
            this.file = new TempFile("the strings of a workbook", run.settings().tempDir());
        }

        void append(byte[] bytes) {
            pending.writeBytes(bytes);
            if (pending.size() >= BUFFER_BYTES) {
                flush();
            }
        }

        private void flush() {
            if (pending.size() > 0) {
                file.append(pending.toByteArray(), 0, pending.size());
                pending.reset();
            }
        }

        byte[] read(long position, int length) {
            flush();
            byte[] bytes = new byte[length];
            file.read(position, bytes, 0, length);
            return bytes;
        }
    }
}

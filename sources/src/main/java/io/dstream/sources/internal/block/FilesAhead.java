package io.dstream.sources.internal.block;

import io.dstream.Monitor;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.Workers;
import io.dstream.sources.internal.codec.Prefetch;
import io.dstream.sources.internal.io.Input;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;

/** Opens the inputs of a pass in order, and has workers decompress or recode the small ones that come next. */
final class FilesAhead {
    private static final int MOST_TEXT = 1 << 21;

    /** A file that is more than such a part of that would mostly be read in its turn anyway. */
    private static final int LEAST_COMPRESSION = 2;

    /** A decoder, and the text as it is read and then joined. */
    private static final int BYTES_PER_FILE = 3 * MOST_TEXT + (4 << 20);

    private final BlockFormat<?> format;
    private final List<Input> inputs;
    private final int mostAhead;
    private final Map<Integer, Prefetch<InputStream>> ahead = new HashMap<>();
    private int considered;

    FilesAhead(BlockFormat<?> format) {
        int threads = Workers.of(format.run()).threads();
        this.format = format;
        this.inputs = format.inputs().list();
        this.mostAhead = threads == 1 || format.lanes() == 1 || format.inputs().hasPipes()
                ? 0
                : (int) Math.min(
                        threads, MemoryBudget.of(format.run()).newReservation().limit() / BYTES_PER_FILE);
    }

    InputStream open(int index) throws IOException {
        Prefetch<InputStream> begun = ahead.remove(index);
        // A pass that ends within the first input starts no thread.
        for (considered = Math.max(considered, index + 1);
                index > 0 && considered <= index + mostAhead && considered < inputs.size();
                considered++) {
            int next = considered;
            if (isSmall(inputs.get(next))) {
                ahead.put(next, new Prefetch<>(Workers.of(format.run()), () -> readStart(next)));
            }
        }
        return begun == null ? format.open(index) : begun.get();
    }

    private static boolean isSmall(Input input) {
        return input.size() != Monitor.UNKNOWN
                && input.size() <= MOST_TEXT / LEAST_COMPRESSION
                && !input.mayHaveLargeDictionary();
    }

    /** A failure is left for the turn to meet again, after the rows that come before it. */
    private InputStream readStart(int index) throws IOException {
        InputStream text = format.open(index);
        boolean isHandedOn = false;
        try {
            byte[] start = text.readNBytes(MOST_TEXT);
            isHandedOn = start.length == MOST_TEXT;
            InputStream read = new ByteArrayInputStream(start);
            return isHandedOn ? new SequenceInputStream(read, text) : read;
        } catch (IOException damaged) {
            return format.open(index);
        } finally {
            if (!isHandedOn) {
                IOUtils.closeQuietly(text);
            }
        }
    }

    void close() {
        ahead.values().forEach(begun -> IOUtils.closeQuietly(begun.cancel()));
        ahead.clear();
    }
}

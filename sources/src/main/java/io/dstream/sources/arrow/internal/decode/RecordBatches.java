package io.dstream.sources.arrow.internal.decode;

import io.dstream.DataException;
import io.dstream.DstreamException;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.codec.WindowedDecoders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** One pass over record batches, whose failures name the file. */
public abstract class RecordBatches implements AutoCloseable {
    /** Ordinary rows and dictionaries are held under any budget. */
    private static final long ORDINARY = 8 << 20;

    public final String name;
    public final long largestRow;
    private final Map<List<Object>, DictionaryValues> decodedDictionaries = new HashMap<>();
    private long dictionaryRoom;

    public RecordBatches(String name, Run run) {
        this.name = name;
        this.largestRow = Math.max(MemoryBudget.of(run).record(), ORDINARY);
        this.dictionaryRoom = Stress.FORCED_SPILL.isOn(run.settings()) ? 0 : largestRow;
    }

    /** Returns the columns, of which one that has a dictionary has the type of its values. */
    public abstract List<Field> fields();

    /**
     * Loads some columns of the next batch, or returns null at the end. It may give an empty batch in place of one that has to
     * wait.
     */
    public abstract @Nullable LoadedBatch load(int[] positions) throws IOException;

    /** Tells whether the batches that are loaded must be released before the next is asked for. Dictionaries change only then. */
    public abstract boolean mustWait();

    /** Returns a dictionary as its first batch and its deltas. The list grows with each delta, and is another once replaced. */
    public abstract List<ArrayData> dictionary(long id);

    public abstract void release() throws IOException;

    /** Returns the values of a dictionary, as the first decoder of their type gives them. */
    final synchronized DictionaryValues valuesOf(long id, ArrayDecoder decoder) {
        return decodedDictionaries.computeIfAbsent(
                List.of(id, decoder.type), key -> new DictionaryValues(this, id, decoder));
    }

    /** Counts more bytes of decoded dictionaries, or fewer, and tells whether they all fit on the heap. */
    final boolean holdDictionary(long bytes) {
        dictionaryRoom -= bytes;
        return dictionaryRoom >= 0;
    }

    /** Arrow checks little, so damage surfaces as any kind of exception, or as a request for absurd amounts of memory. */
    public static <T> T guarded(String name, IOSupplier<T> reading) {
        try {
            return reading.get();
        } catch (DstreamException ours) {
            throw ours;
        } catch (OutOfMemoryError | OutOfMemoryException tooLarge) {
            throw new ResourceException(Messages.aboutFile(
                    name,
                    " is damaged, or has a record batch or a dictionary too large for"
                            + " memory. Write it again in smaller batches."));
        } catch (IOException | RuntimeException | StackOverflowError failure) {
            Throwable first = failure instanceof UncheckedIOException wrapped ? wrapped.getCause() : failure;
            if (first instanceof WindowedDecoders.TooLarge window) {
                throw ResourceException.unreadable(name, window);
            }
            // The message of a null pointer speaks of Arrow's code, and not of the file.
            String cause = first == null || first instanceof NullPointerException || first.getMessage() == null
                    ? "a part is missing, or a length or a position is out of range"
                    : first.getMessage();
            DataException damaged = new DataException(Messages.aboutFile(
                    name, " is cut off, damaged or not supported by Arrow: " + Messages.quote(cause) + "."));
            damaged.addSuppressed(failure);
            throw damaged;
        }
    }

    @Override
    public final void close() {
        try {
            release();
        } catch (IOException failure) {
            throw new ResourceException("close " + Messages.visible(name), failure);
        }
    }
}

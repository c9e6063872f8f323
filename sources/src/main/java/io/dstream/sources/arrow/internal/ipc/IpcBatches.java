package io.dstream.sources.arrow.internal.ipc;

import io.dstream.DataException;
import io.dstream.Run;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.Workers;
import io.dstream.internal.text.Messages;
import io.dstream.sources.arrow.internal.decode.ArrayData;
import io.dstream.sources.arrow.internal.decode.ArrayDecoder;
import io.dstream.sources.arrow.internal.decode.LoadedBatch;
import io.dstream.sources.arrow.internal.decode.RecordBatches;
import io.dstream.sources.internal.codec.ScratchFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The record batches of a file or a stream. Arrow's own readers are not used, because they decompress every column of a
 * batch into memory, pad a damaged one with nulls, and refuse the dictionary deltas of a file.
 */
final class IpcBatches extends RecordBatches {
    /** With more columns, slices are too short for a read of their own. */
    private static final int MOST_COLUMNS_IN_PLACE = 32;

    /** A shorter body is read at once, and is not worth dividing among workers. */
    private static final int SHORT_BODY = 1 << 16;

    /** Batches are loaded ahead of those in use only within so much, which keeps a streaming job small. */
    private static final int MOST_BYTES_AHEAD = 48 << 20;

    private final IpcMessages messages;
    private final Closeable input;

    /** Whether each read may be a request, so that they should be few. */
    private final boolean isRemote;

    private final Run run;
    private final List<Field> fields;
    private final long budget;
    private final long heapLimit;
    private final ScratchFile batchSpill;
    private final ScratchFile dictionarySpill;
    private final ArrayPool pool;
    private final Map<Long, Field> dictionaryFields = new HashMap<>();
    private final Map<Long, Dictionary> dictionaries = new HashMap<>();

    /** A dictionary that waits for the batches before it to be released. */
    private @Nullable Message postponed;

    private int batchesInUse;
    private long latestBytes;

    private record Dictionary(BufferStore store, List<ArrayData> parts) {}

    IpcBatches(String name, IpcMessages messages, Closeable input, boolean isRemote, Run run) throws IOException {
        super(name, run);
        Schema schema = messages.schema();
        if (schema.endianness() == Endianness.Big) {
            throw new DataException(Messages.aboutFile(
                    name, " is big-endian, which is not supported. Write it again on a little-endian machine."));
        }
        this.messages = messages;
        this.input = input;
        this.isRemote = isRemote;
        this.run = run;
        fields = IpcFields.of(schema);
        fields.forEach(this::findDictionaries);
        budget = run.settings().memory();
        heapLimit = Stress.FORCED_SPILL.isOn(run.settings())
                ? 0
                : MemoryBudget.of(run).workspace();
        batchSpill = new ScratchFile(run.settings().tempDir());
        dictionarySpill = new ScratchFile(run.settings().tempDir());
        pool = new ArrayPool(heapLimit);
    }

    private void findDictionaries(Field field) {
        if (field.getDictionary() != null) {
            Field values = new Field(field.getName(), FieldType.nullable(field.getType()), field.getChildren());
            dictionaryFields.put(field.getDictionary().getId(), values);
        }
        field.getChildren().forEach(this::findDictionaries);
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public @Nullable LoadedBatch load(int[] positions) throws IOException {
        if (batchesInUse == 0) {
            batchSpill.clear();
        }
        Message message = postponed == null ? messages.next() : postponed;
        for (postponed = null; message != null; message = messages.next()) {
            if (message.headerType() == MessageHeader.RecordBatch) {
                return load(message, positions);
            }
            ArrayDecoder.require(message.headerType() == MessageHeader.DictionaryBatch, "a message is not a batch");
            if (batchesInUse > 0) {
                postponed = message;
                return LoadedBatch.EMPTY;
            }
            addDictionary(message, (DictionaryBatch) message.header(new DictionaryBatch()));
        }
        if (messages.lacksEndMark) {
            // The format allows this, so it cannot be an error.
            run.notice(
                    Messages.visible(name)
                            + " lacks the mark that ends an Arrow stream, so it may be cut off. Check that its writer finished.");
        }
        return null;
    }

    private LoadedBatch load(Message message, int[] positions) throws IOException {
        long lentBefore = pool.lent();
        BufferStore store = new BufferStore(pool, budget, batchSpill);
        boolean inPlace = !isRemote && positions.length <= MOST_COLUMNS_IN_PLACE;
        IpcBatch batch = batch(message, (RecordBatch) message.header(new RecordBatch()), store, inPlace);
        List<ArrayData> all = batch.columns(fields);
        List<ArrayData> columns = Arrays.stream(positions).mapToObj(all::get).toList();
        if (message.bodyLength() >= SHORT_BODY && (batch.isCompressed() || !inPlace)) {
            Workers.of(run).forEach(columns.size(), index -> columns.get(index).load());
        } else if (batch.rows > 0) {
            columns.forEach(ArrayData::load);
        }
        latestBytes = store.hasOverflowed() ? heapLimit : pool.lent() - lentBefore;
        batchesInUse++;
        return new LoadedBatch(batch.rows, columns, () -> {
            store.release();
            batchesInUse--;
        });
    }

    /** The next batch is taken to be like the latest, and needs room for its compressed bytes too. */
    @Override
    public boolean mustWait() {
        return postponed != null || pool.lent() + 2 * latestBytes >= Math.min(heapLimit, MOST_BYTES_AHEAD);
    }

    private void addDictionary(Message message, DictionaryBatch header) throws IOException {
        Field values = Objects.requireNonNull(dictionaryFields.get(header.id()), "no column has this dictionary");
        if (!header.isDelta()) {
            dictionaries.remove(header.id());
        }
        Dictionary dictionary = dictionaries.computeIfAbsent(
                header.id(),
                id -> new Dictionary(
                        new BufferStore(
                                new ArrayPool(heapLimit / 2 / dictionaryFields.size()), budget, dictionarySpill),
                        new ArrayList<>()));
        dictionary.parts.addAll(batch(message, header.data(), dictionary.store, /* inPlace= */ false)
                .columns(List.of(values)));
    }

    private IpcBatch batch(Message message, RecordBatch header, BufferStore into, boolean inPlace) throws IOException {
        boolean unionsHaveValidity = message.version() < MetadataVersion.V5;
        ByteRange body = messages.body(message.bodyLength(), into);
        if (body.count() < SHORT_BODY) {
            body = new ByteRange(into.load(body, 0, body.count()).withoutWindow(), 0, body.count());
        }
        return new IpcBatch(header, body, into, unionsHaveValidity, inPlace);
    }

    @Override
    public List<ArrayData> dictionary(long id) {
        Dictionary dictionary = dictionaries.get(id);
        return dictionary == null ? List.of() : dictionary.parts;
    }

    @Override
    public void release() throws IOException {
        IOUtils.close(batchSpill::close, dictionarySpill::close, input);
    }
}

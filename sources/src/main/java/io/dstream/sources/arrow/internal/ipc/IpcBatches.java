package io.dstream.sources.arrow.internal.ipc;

import io.dstream.DataException;
import io.dstream.Run;
import io.dstream.internal.Stress;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.sources.arrow.internal.decode.ArrayData;
import io.dstream.sources.arrow.internal.decode.ArrayDecoder;
import io.dstream.sources.arrow.internal.decode.RecordBatches;
import io.dstream.sources.internal.codec.ScratchFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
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

/**
 * The record batches of a file or a stream. Arrow's own readers are not used, because they decompress every column of a
 * batch into memory, pad a damaged one with nulls, and refuse the dictionary deltas of a file.
 */
final class IpcBatches extends RecordBatches {
    private final IpcMessages messages;
    private final Closeable input;
    private final Run run;
    private final List<Field> fields;
    private final long budget;
    private final long heapLimit;
    private final ScratchFile batchSpill;
    private final ScratchFile dictionarySpill;
    private final BufferStore store;
    private final Map<Long, Field> dictionaryFields = new HashMap<>();
    private final Map<Long, Dictionary> dictionaries = new HashMap<>();
    private List<ArrayData> columns = List.of();
    private int rows;

    private record Dictionary(BufferStore store, List<ArrayData> parts) {}

    IpcBatches(String name, IpcMessages messages, Closeable input, Run run) throws IOException {
        super(name, run);
        Schema schema = messages.schema();
        if (schema.endianness() == Endianness.Big) {
            throw new DataException(Messages.aboutFile(
                    name, " is big-endian, which is not supported. Write it again on a little-endian machine."));
        }
        this.messages = messages;
        this.input = input;
        this.run = run;
        fields = IpcFields.of(schema);
        fields.forEach(this::findDictionaries);
        budget = run.settings().memory();
        heapLimit = Stress.FORCED_SPILL.isOn(run.settings())
                ? 0
                : MemoryBudget.of(run).record();
        batchSpill = new ScratchFile(run.settings().tempDir());
        dictionarySpill = new ScratchFile(run.settings().tempDir());
        store = new BufferStore(heapLimit, budget, batchSpill);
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
    public boolean load() throws IOException {
        columns = List.of();
        store.clear();
        batchSpill.clear();
        for (Message message = messages.next(); message != null; message = messages.next()) {
            if (message.headerType() == MessageHeader.RecordBatch) {
                IpcBatch batch = batch(message, (RecordBatch) message.header(new RecordBatch()), store);
                columns = batch.columns(fields);
                rows = batch.rows;
                return true;
            }
            ArrayDecoder.require(message.headerType() == MessageHeader.DictionaryBatch, "a message is not a batch");
            addDictionary(message, (DictionaryBatch) message.header(new DictionaryBatch()));
        }
        if (messages.lacksEndMark) {
            // The format allows this, so it cannot be an error.
            run.notice(
                    Messages.visible(name)
                            + " lacks the mark that ends an Arrow stream, so it may be cut off. Check that its writer finished.");
        }
        return false;
    }

    private void addDictionary(Message message, DictionaryBatch header) throws IOException {
        Field values = Objects.requireNonNull(dictionaryFields.get(header.id()), "no column has this dictionary");
        if (!header.isDelta()) {
            dictionaries.remove(header.id());
        }
        Dictionary dictionary = dictionaries.computeIfAbsent(
                header.id(),
                id -> new Dictionary(
                        new BufferStore(heapLimit / 2 / dictionaryFields.size(), budget, dictionarySpill),
                        new ArrayList<>()));
        dictionary.parts.addAll(batch(message, header.data(), dictionary.store).columns(List.of(values)));
    }

    private IpcBatch batch(Message message, RecordBatch header, BufferStore into) throws IOException {
        return new IpcBatch(
                header, messages.body(message.bodyLength(), into), into, message.version() < MetadataVersion.V5);
    }

    @Override
    public int rows() {
        return rows;
    }

    @Override
    public ArrayData column(int position) {
        return columns.get(position);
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

package io.dstream.sources.arrow;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.message.ArrowDictionaryBatch;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.commons.io.function.Uncheck;

/**
 * Arrow's readers of the two formats, made stricter. Left alone, they grow a vector to any length that a damaged batch
 * states, which makes up nulls and can take gigabytes.
 */
final class IpcReaders {
    private IpcReaders() {}

    static ArrowReader ofFile(FileChannel file, BufferAllocator memory) {
        return new ArrowFileReader(file, memory, new Codecs()) {
            @Override
            protected void loadRecordBatch(ArrowRecordBatch batch) {
                load(batch, Uncheck.get(this::getVectorSchemaRoot));
            }

            @Override
            protected void loadDictionary(ArrowDictionaryBatch batch) {
                load(batch, dictionaries, super::loadDictionary);
            }
        };
    }

    static ArrowReader ofStream(InputStream in, BufferAllocator memory) {
        return new ArrowStreamReader(in, memory, new Codecs()) {
            @Override
            protected void loadRecordBatch(ArrowRecordBatch batch) {
                load(batch, Uncheck.get(this::getVectorSchemaRoot));
            }

            @Override
            protected void loadDictionary(ArrowDictionaryBatch batch) {
                load(batch, dictionaries, super::loadDictionary);
            }

            /** Arrow takes a stream that is cut off inside the length of a message for one that has ended. */
            @Override
            public boolean loadNextBatch() throws IOException {
                boolean hasBatch = super.loadNextBatch();
                if (!hasBatch && bytesRead() % Long.BYTES != 0) {
                    throw new EOFException("it ends inside a message");
                }
                return hasBatch;
            }
        };
    }

    private static void load(ArrowRecordBatch batch, VectorSchemaRoot root) {
        if (root.getFieldVectors().isEmpty()) {
            root.setRowCount(batch.getLength());
        }
        load(batch, root.getFieldVectors());
    }

    private static void load(
            ArrowDictionaryBatch batch, Map<Long, Dictionary> dictionaries, Consumer<ArrowDictionaryBatch> append) {
        Dictionary dictionary =
                Objects.requireNonNull(dictionaries.get(batch.getDictionaryId()), "no column has this dictionary");
        if (batch.isDelta()) {
            append.accept(batch);
        } else {
            load(batch.getDictionary(), List.of(dictionary.getVector()));
        }
    }

    private static void load(ArrowRecordBatch batch, List<FieldVector> vectors) {
        VectorSchemaRoot unpadded = new VectorSchemaRoot(vectors) {
            @Override
            public void setRowCount(int rows) {
                for (FieldVector vector : vectors) {
                    Decoder.require(vector.getValueCount() == rows, "a column is not of the length of its batch");
                }
            }
        };
        try (batch) {
            new VectorLoader(unpadded, new Codecs()).load(batch);
        }
    }
}

package io.dstream.sources.internal.io;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.exec.MemoryReservation;
import io.dstream.sources.Compression;
import io.dstream.sources.internal.codec.StreamCodecs;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.LongAccumulator;

/** A compressed input as the text that it holds. */
record DecompressedInput(Input compressed, Compression compression) implements Input {
    @Override
    public String name() {
        return compressed.name();
    }

    @Override
    public long size() {
        return compressed.size();
    }

    @Override
    public Object version() throws IOException {
        return compressed.version();
    }

    @Override
    public InputStream open(Run run) throws IOException {
        MemoryReservation dictionary = MemoryBudget.of(run).newReservation();
        LongAccumulator largest = new LongAccumulator(Math::max, 0);
        InputStream text = StreamCodecs.decompress(
                compression,
                compressed.open(run),
                run.settings().memory(),
                bytes -> {
                    largest.accumulate(bytes);
                    dictionary.hold(largest.get());
                },
                run);
        return new FilterInputStream(text) {
            @Override
            public void close() throws IOException {
                dictionary.release();
                super.close();
            }
        };
    }

    @Override
    public boolean mayHaveLargeDictionary() {
        return compression == Compression.XZ;
    }

    @Override
    public Input stored() {
        return compressed;
    }
}

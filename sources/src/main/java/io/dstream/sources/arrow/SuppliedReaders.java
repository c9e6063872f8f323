package io.dstream.sources.arrow;

import io.dstream.Run;
import java.util.function.Supplier;
import org.apache.arrow.vector.ipc.ArrowReader;

/** A user's recipe for readers. */
record SuppliedReaders(Supplier<? extends ArrowReader> readers) implements Origin {
    @Override
    public String name() {
        return "the ArrowReader";
    }

    @Override
    public Batches open(Run run) {
        ArrowReader reader = readers.get();
        return new ReaderBatches(name(), reader, reader::close, run);
    }
}

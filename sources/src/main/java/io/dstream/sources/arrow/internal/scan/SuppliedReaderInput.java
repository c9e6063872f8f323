package io.dstream.sources.arrow.internal.scan;

import io.dstream.Run;
import io.dstream.sources.arrow.internal.decode.RecordBatches;
import java.util.function.Supplier;
import org.apache.arrow.vector.ipc.ArrowReader;

/** A user's recipe for readers. */
public record SuppliedReaderInput(Supplier<? extends ArrowReader> readers) implements ArrowInput {
    @Override
    public String name() {
        return "the ArrowReader";
    }

    @Override
    public RecordBatches open(Run run) {
        ArrowReader reader = readers.get();
        return new ReaderBatches(name(), reader, reader::close, run);
    }
}

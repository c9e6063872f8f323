/** The vocabulary of dstream: streams, chunks, columns, schemas, frames, settings and exceptions. */
@SuppressWarnings({"module", "requires-automatic"}) // The modules that share its internals are built after it.
module io.dstream.core {
    requires static transitive org.jspecify;
    requires ch.randelshofer.fastdoubleparser;
    requires com.esotericsoftware.kryo.kryo5;
    requires com.fasterxml.jackson.core;
    requires com.github.luben.zstd_jni;
    requires java.management;

    exports io.dstream;
    exports io.dstream.expr;
    exports io.dstream.spi;
    exports io.dstream.internal to
            io.dstream.sinks,
            io.dstream.sources,
            io.dstream.stats,
            io.dstream.testing,
            io.dstream.transforms;
    exports io.dstream.internal.batch to
            io.dstream.sinks,
            io.dstream.transforms;
    exports io.dstream.internal.codec to
            io.dstream.sinks,
            io.dstream.sources,
            io.dstream.transforms;
    exports io.dstream.internal.convert to
            io.dstream.sinks,
            io.dstream.sources,
            io.dstream.stats,
            io.dstream.testing,
            io.dstream.transforms;
    exports io.dstream.internal.exec to
            io.dstream.sinks,
            io.dstream.sources,
            io.dstream.stats,
            io.dstream.testing,
            io.dstream.transforms;
    exports io.dstream.internal.hash to
            io.dstream.sinks,
            io.dstream.stats,
            io.dstream.transforms;
    exports io.dstream.internal.math to
            io.dstream.sinks,
            io.dstream.transforms;
    exports io.dstream.internal.partition to
            io.dstream.transforms;
    exports io.dstream.internal.pipeline to
            io.dstream.sinks,
            io.dstream.sources,
            io.dstream.stats,
            io.dstream.testing,
            io.dstream.transforms;
    exports io.dstream.internal.record to
            io.dstream.transforms;
    exports io.dstream.internal.replay to
            io.dstream.sinks,
            io.dstream.transforms;
    exports io.dstream.internal.row to
            io.dstream.transforms;
    exports io.dstream.internal.shield to
            io.dstream.sinks,
            io.dstream.sources,
            io.dstream.stats;
    exports io.dstream.internal.sort to
            io.dstream.sinks,
            io.dstream.transforms;
    exports io.dstream.internal.spill to
            io.dstream.sinks,
            io.dstream.sources,
            io.dstream.stats,
            io.dstream.transforms;
    exports io.dstream.internal.text to
            io.dstream.sinks,
            io.dstream.sources,
            io.dstream.stats,
            io.dstream.testing,
            io.dstream.transforms;
    exports io.dstream.internal.time to
            io.dstream.transforms;
    exports io.dstream.internal.union to
            io.dstream.sinks,
            io.dstream.sources,
            io.dstream.transforms;
}

/** Readers, with a package for each format. Arrow and the drivers of databases are optional. */
@SuppressWarnings({"module", "requires-automatic"}) // The modules that share its internals are built after it.
module io.dstream.sources {
    requires transitive io.dstream.core;
    requires com.fasterxml.jackson.core;
    requires com.github.luben.zstd_jni;
    requires java.sql;
    requires java.xml;
    requires jlibdeflate;
    requires org.apache.commons.compress;
    requires org.apache.commons.io;
    requires org.lz4.java;
    requires org.tukaani.xz;
    requires parquet.format.structures;
    requires univocity.parsers;
    requires static flatbuffers.java;
    requires static org.apache.arrow.format;
    requires static org.apache.arrow.memory.core;
    requires static org.apache.arrow.vector;
    requires static org.postgresql.jdbc;

    exports io.dstream.sources;
    exports io.dstream.sources.arrow;
    exports io.dstream.sources.bcols;
    exports io.dstream.sources.csv;
    exports io.dstream.sources.jdbc;
    exports io.dstream.sources.jsonl;
    exports io.dstream.sources.lines;
    exports io.dstream.sources.packed;
    exports io.dstream.sources.parquet;
    exports io.dstream.sources.partitioned;
    exports io.dstream.sources.saved;
    exports io.dstream.sources.xlsx;
    exports io.dstream.sources.arrow.internal.scan to
            io.dstream.sinks;
    exports io.dstream.sources.bcols.internal to
            io.dstream.sinks;
    exports io.dstream.sources.csv.internal.layout to
            io.dstream.sinks;
    exports io.dstream.sources.internal.io to
            io.dstream.sinks;
    exports io.dstream.sources.internal.listing to
            io.dstream.sinks;
    exports io.dstream.sources.internal.staging to
            io.dstream.sinks;
    exports io.dstream.sources.internal.union to
            io.dstream.sinks;
    exports io.dstream.sources.internal.zip to
            io.dstream.sinks;
    exports io.dstream.sources.jdbc.internal to
            io.dstream.sinks;
    exports io.dstream.sources.packed.internal to
            io.dstream.sinks;
    exports io.dstream.sources.parquet.internal.metadata to
            io.dstream.sinks;
    exports io.dstream.sources.partitioned.internal to
            io.dstream.sinks;
    exports io.dstream.sources.xlsx.internal to
            io.dstream.sinks;
}

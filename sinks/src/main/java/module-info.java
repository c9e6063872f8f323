/** Writers and charts, with a package for each format. Arrow and the drivers of databases are optional. */
@SuppressWarnings({"module", "requires-automatic"}) // The modules that share its internals are built after it.
module io.dstream.sinks {
    requires transitive io.dstream.sources;
    requires com.esotericsoftware.kryo.kryo5;
    requires com.fasterxml.jackson.core;
    requires com.github.luben.zstd_jni;
    requires java.desktop;
    requires java.sql;
    requires org.apache.commons.io;
    requires org.dhatim.fastexcel;
    requires org.lz4.java;
    requires org.xerial.snappy;
    requires parquet.format.structures;
    requires static flatbuffers.java;
    requires static org.apache.arrow.format;
    requires static org.apache.arrow.memory.core;
    requires static org.apache.arrow.vector;

    exports io.dstream.formats;
    exports io.dstream.sinks.arrow;
    exports io.dstream.sinks.bcols;
    exports io.dstream.sinks.chart;
    exports io.dstream.sinks.csv;
    exports io.dstream.sinks.jdbc;
    exports io.dstream.sinks.jsonl;
    exports io.dstream.sinks.lines;
    exports io.dstream.sinks.packed;
    exports io.dstream.sinks.parquet;
    exports io.dstream.sinks.partitioned;
    exports io.dstream.sinks.saved;
    exports io.dstream.sinks.table;
    exports io.dstream.sinks.xlsx;
    exports io.dstream.formats.internal to
            io.dstream.testing;
}

package io.dstream.formats.internal;

import io.dstream.sinks.arrow.ArrowSink;
import io.dstream.sinks.bcols.BcolsSink;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sinks.xlsx.XlsxSink;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.sources.lines.Lines;
import io.dstream.sources.xlsx.Xlsx;

/** The options that only one format has. A subclass sets some on each plain reader or writer that it is given. */
public class FormatOptions {
    /** Tells whether the type of a column of text is chosen here, rather than by the note of its folder. */
    public boolean decidesType(String column) {
        return false;
    }

    public Csv csv(Csv plain) {
        return plain;
    }

    public Jsonl jsonl(Jsonl plain) {
        return plain;
    }

    public Lines lines(Lines plain) {
        return plain;
    }

    public Xlsx xlsx(Xlsx plain) {
        return plain;
    }

    public XlsxSink xlsxSink(XlsxSink plain) {
        return plain;
    }

    public CsvSink csvSink(CsvSink plain) {
        return plain;
    }

    public ParquetSink parquetSink(ParquetSink plain) {
        return plain;
    }

    public ArrowSink arrowSink(ArrowSink plain) {
        return plain;
    }

    public BcolsSink bcolsSink(BcolsSink plain) {
        return plain;
    }
}

package io.dstream.testing;

import io.dstream.Field;
import io.dstream.Sink;
import io.dstream.Source;
import io.dstream.sinks.arrow.ArrowSink;
import io.dstream.sinks.bcols.BcolsSink;
import io.dstream.sinks.csv.CsvSink;
import io.dstream.sinks.jsonl.JsonlSink;
import io.dstream.sinks.packed.PackedSink;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.arrow.Arrow;
import io.dstream.sources.bcols.Bcols;
import io.dstream.sources.csv.Csv;
import io.dstream.sources.jsonl.Jsonl;
import io.dstream.sources.packed.Packed;
import io.dstream.sources.parquet.Parquet;
import io.dstream.sources.saved.Load;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** The formats of golden files, by the ends of their names. */
enum GoldenFormat {
    CSV("[ct]sv(\\.\\w+)?"),
    JSONL("(jsonl|ndjson)(\\.\\w+)?"),
    PARQUET("parquet"),
    ARROW("arrow|feather"),
    ARROW_STREAM("arrows"),
    DSTREAM("dstream"),
    BCOLS("bcols"),
    PACKED("packed");

    private final String extensions;

    GoldenFormat(String extensions) {
        this.extensions = extensions;
    }

    static GoldenFormat of(Path path) {
        for (GoldenFormat format : values()) {
            if (String.valueOf(path.getFileName()).matches("(?is).*\\.(" + format.extensions + ")")) {
                return format;
            }
        }
        throw new IllegalArgumentException("The name of a golden file must end in .csv, .tsv, .jsonl, .parquet, .arrow,"
                + " .dstream, .bcols or .packed, but it is " + path + ".");
    }

    /** Tells whether it leaves types to be inferred. */
    boolean isText() {
        return this == CSV || this == JSONL;
    }

    /** Reads a file, which if it is text has the given types in those of the columns that it has. */
    Source read(Path path, List<Field> declared) {
        return switch (this) {
            case CSV -> declare(Csv.read(path).header().skip(0).keepAllRows(), declared);
            case JSONL -> declare(Jsonl.read(path), declared);
            case PARQUET -> Parquet.read(path);
            case ARROW, ARROW_STREAM -> Arrow.read(path);
            case DSTREAM -> Load.from(path);
            case BCOLS -> Bcols.read(path);
            case PACKED -> Packed.read(path);
        };
    }

    private static Csv declare(Csv file, List<Field> fields) {
        Csv csv = file;
        for (Field field : among(file.columnNames(), fields)) {
            csv = csv.type(field.name(), field.type());
        }
        return csv;
    }

    private static Jsonl declare(Jsonl file, List<Field> fields) {
        Jsonl jsonl = file;
        for (Field field : among(file.schema().names(), fields)) {
            jsonl = jsonl.type(field.name(), field.type());
        }
        return jsonl;
    }

    private static List<Field> among(List<String> names, List<Field> fields) {
        Set<String> present = Set.copyOf(names);
        return fields.stream().filter(field -> present.contains(field.name())).toList();
    }

    Sink sink(Path path) {
        return switch (this) {
            case CSV -> CsvSink.to(path);
            case JSONL -> JsonlSink.to(path);
            case PARQUET -> ParquetSink.to(path);
            case ARROW -> ArrowSink.to(path);
            case ARROW_STREAM -> ArrowSink.to(path).streamFormat();
            case DSTREAM -> Save.to(path);
            case BCOLS -> BcolsSink.to(path);
            case PACKED -> PackedSink.to(path);
        };
    }
}

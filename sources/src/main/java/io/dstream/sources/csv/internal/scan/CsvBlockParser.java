package io.dstream.sources.csv.internal.scan;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.LongColumnBuffer;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvColumns;
import io.dstream.sources.csv.internal.convert.FieldConverter;
import io.dstream.sources.csv.internal.split.CsvOptions;
import io.dstream.sources.csv.internal.split.LineBreaks;
import io.dstream.sources.csv.internal.split.RecordScanner;
import io.dstream.sources.internal.io.FileLists;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes a chunk of a split block. One for each lane. */
final class CsvBlockParser {
    /** The bad records of the latest block as they stood, if they are being diverted. */
    final ByteArrayOutputStream badText = new ByteArrayOutputStream();

    private final CsvColumns columns;
    private final CsvOptions options;
    private final Schema schema;
    private final int visibleColumns;
    final List<FieldConverter> converters = new ArrayList<>();
    private final MisfitPolicy misfitPolicy;
    private final StringColumnBuffer sourceNames = new StringColumnBuffer();
    private final LongColumnBuffer lines = new LongColumnBuffer(Type.INT64);
    private @Nullable Chunk chunk;

    CsvBlockParser(CsvTypeGuess source, Request request) {
        CsvFindings findings = source.planned;
        columns = findings.columns;
        options = columns.options;
        schema = source.schema;
        visibleColumns = findings.visibleColumns();
        misfitPolicy = new MisfitPolicy(findings, findings.checked());
        BitSet read = source.columnsRead(request);
        for (int column = read.nextSetBit(0); column >= 0; column = read.nextSetBit(column + 1)) {
            converters.add(findings.newConverter(column));
        }
    }

    Chunk parse(CsvBlock block) {
        misfitPolicy.apply(block);
        if (options.badRows != null && options.badRows.diversion() != null) {
            copyBadRecords(block);
        }
        Column[] values = new Column[schema.size()];
        for (FieldConverter converter : converters) {
            int position = converter.spec.position();
            int field = columns.field(block.file, position);
            Column column = converter.read(block, field);
            if (!converter.misfits.isEmpty() && !(converter.format.declared() && options.padsBadRows())) {
                block.fail(converter.firstFault(block, field));
            }
            if (position < visibleColumns) {
                values[position] = column;
            }
        }
        addOrigins(block, values);
        int rows = block.table.rows;
        for (int position = 0; block.fault() != null && position < values.length; position++) {
            if (values[position] != null) {
                values[position] = values[position].slice(0, rows);
            }
        }
        chunk = Chunk.of(schema, rows, values, null);
        return chunk;
    }

    private void copyBadRecords(CsvBlock block) {
        badText.reset();
        RecordScanner scanner = new RecordScanner(block.file.dialect());
        for (int start = block.badRecords.nextSetBit(0); start >= 0; start = block.badRecords.nextSetBit(start + 1)) {
            scanner.scan(block.bytes, start, block.length);
            badText.write(block.bytes, start, scanner.next() - start);
            if (!LineBreaks.isLineEnd(block.bytes[scanner.next() - 1])) {
                badText.write('\n');
            }
        }
    }

    private void addOrigins(CsvBlock block, Column[] values) {
        int rows = block.table.rows;
        int position = visibleColumns;
        if (options.sourceColumn != null) {
            FileLists.fillWithName(sourceNames, block.file.input().name(), rows);
            values[position++] = sourceNames.column();
        }
        if (options.lineColumn != null) {
            block.listLinesOfRows(rows, lines.resize(rows));
            values[position] = lines.column();
        }
    }

    /** Returns the rows of the latest block. */
    Chunk chunk() {
        return Objects.requireNonNull(chunk);
    }
}

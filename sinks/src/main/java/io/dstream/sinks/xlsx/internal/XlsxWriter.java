package io.dstream.sinks.xlsx.internal;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Sink;
import io.dstream.internal.pipeline.ChunkSizes;
import io.dstream.internal.text.Messages;
import io.dstream.sinks.internal.io.Destination;
import io.dstream.sources.xlsx.internal.CellFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Hands rows to fastexcel, and has it let go of them every few thousand cells. */
public final class XlsxWriter implements Sink.Writer {
    private static final int BYTES_AT_ONCE = 1 << 16;
    private static final int FASTEST_COMPRESSION = 1;

    private final Destination.Output output;
    private final Workbook book;
    private final Worksheet sheet;
    private final List<SheetColumnWriter> columns;
    private int nextRow = 1;

    public XlsxWriter(Schema schema, String sheetName, Destination destination, Run run) {
        if (schema.size() > Worksheet.MAX_COLS) {
            throw new PlanException(
                    "A sheet holds " + Worksheet.MAX_COLS + " columns, but the table has " + schema.size() + ".");
        }
        this.output = destination.open().buffered();
        this.book = new Workbook(CloseShieldOutputStream.wrap(output.stream()), "dstream", null);
        book.setCompressionLevel(FASTEST_COMPRESSION);
        this.sheet = book.newWorksheet(sheetName);
        this.columns = IntStream.range(0, schema.size())
                .mapToObj(position -> new SheetColumnWriter(schema.field(position), position, sheet, run))
                .toList();
    }

    @Override
    public void write(Chunk chunk) {
        if (chunk.size() > Worksheet.MAX_ROWS - nextRow) {
            throw new DataException(Messages.aboutFile(
                    output.name(),
                    ": a sheet holds " + (Worksheet.MAX_ROWS - 1)
                            + " rows below its header, and the table has more. Write another format, or partitions."));
        }
        for (int from = 0; from < chunk.size(); ) {
            Chunk rows = chunk.slice(from, from + ChunkSizes.within(chunk, from, BYTES_AT_ONCE));
            if (nextRow == 1) {
                writeHeader();
            }
            // From the right, so that each row is allocated once.
            for (int position = columns.size() - 1; position >= 0; position--) {
                columns.get(position).write(rows.column(position), nextRow);
            }
            markNullRows(rows);
            output.write(unused -> sheet.flush());
            nextRow += rows.size();
            from += rows.size();
        }
    }

    private void markNullRows(Chunk rows) {
        for (int row = 0; row < rows.size(); row++) {
            int nulls = 0;
            while (nulls < columns.size() && rows.column(nulls).isNull(row)) {
                nulls++;
            }
            if (nulls > 0 && nulls == columns.size()) {
                sheet.style(nextRow + row, 0).format(CellFormat.NULL_ROW_CODE).set();
            }
        }
    }

    private void writeHeader() {
        sheet.freezePane(0, 1);
        for (int position = columns.size() - 1; position >= 0; position--) {
            columns.get(position).writeName();
        }
    }

    @Override
    public void commit() {
        if (nextRow == 1) {
            writeHeader();
        }
        output.write(unused -> book.finish());
        output.complete();
    }

    @Override
    public void close() {
        output.close();
    }
}

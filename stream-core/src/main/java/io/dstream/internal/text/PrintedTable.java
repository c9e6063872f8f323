package io.dstream.internal.text;

import io.dstream.Chunk;
import io.dstream.Schema;
import java.util.List;

/** The first rows of a table in aligned columns, under their names and types. */
public final class PrintedTable {
    private final List<PrintedColumn> columns;
    private final int mostRows;
    private final CellPrinter printer;
    private int shownRows;

    /** Gives the text of a value that is not null. */
    public interface CellPrinter {
        String text(Chunk chunk, int position, int row);
    }

    /** Starts a table that prints each value in full. */
    public PrintedTable(Schema schema, int mostRows) {
        this(schema, mostRows, (chunk, position, row) -> chunk.column(position).text(row));
    }

    public PrintedTable(Schema schema, int mostRows, CellPrinter printer) {
        this.printer = printer;
        this.columns = schema.fields().stream().map(PrintedColumn::new).toList();
        this.mostRows = mostRows;
    }

    /** Adds as many rows of a chunk as there is room for. */
    public void add(Chunk chunk) {
        for (int row = 0; row < chunk.size() && shownRows < mostRows; row++, shownRows++) {
            for (int position = 0; position < columns.size(); position++) {
                boolean isNull = chunk.column(position).isNull(row);
                columns.get(position).add(isNull ? null : printer.text(chunk, position, row));
            }
        }
    }

    /** Returns lines that fit a width. The last, which has no line end, counts the rows of the whole table. */
    public String text(long rows, int width) {
        int fitting = countFitting(width);
        return grid(columns.subList(0, fitting)) + footer(rows, fitting);
    }

    /** Returns how many columns are shown in a width. The first is, however wide it is. */
    public int countFitting(int width) {
        int used = -PrintedColumn.GAP.length();
        for (int count = 0; count < columns.size(); count++) {
            used += PrintedColumn.GAP.length() + columns.get(count).width();
            if (used > width && count > 0) {
                return count;
            }
        }
        return columns.size();
    }

    private String grid(List<PrintedColumn> shown) {
        StringBuilder text = new StringBuilder();
        for (int line = 0; line < PrintedColumn.HEADER_LINES + shownRows; line++) {
            StringBuilder cells = new StringBuilder();
            for (PrintedColumn column : shown) {
                cells.append(column.line(line)).append(PrintedColumn.GAP);
            }
            text.append(cells.toString().stripTrailing()).append('\n');
        }
        return text.toString();
    }

    private String footer(long rows, int fitting) {
        List<String> hidden =
                columns.stream().skip(fitting).map(PrintedColumn::name).toList();
        return Messages.count(rows, "row")
                + (rows > shownRows ? ", the first " + shownRows + " shown" : "")
                + (hidden.isEmpty() ? "" : "; no room for " + Messages.list(hidden));
    }
}

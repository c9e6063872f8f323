package io.dstream.sources.xlsx.internal;

import io.dstream.Field;
import io.dstream.Remedy;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.exec.FileVersion;
import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.internal.layout.RowLabels;
import io.dstream.sources.internal.io.HeaderNames;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.spi.Diagnostic;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the header of a sheet, the rows below it, and the types that fit all their cells. */
final class SheetSurvey {
    private static final int MOST_TITLES = 10;

    /** So many names are a header below titles even if no empty row sets it apart. */
    private static final int SURE_HEADER = 3;

    private final CellStore cells;
    private final XlsxOptions options;
    private final List<Diagnostic> notices;
    private final Map<Integer, String> header = new HashMap<>();
    private final BitSet filledColumns = new BitSet();

    /** The row above the first of the table, and its last. */
    private int above;

    private int last;
    private int filledRows;
    private int firstEmptyRow;

    private SheetSurvey(CellStore cells, XlsxOptions options) {
        this.cells = cells;
        this.options = options;
        this.notices = new ArrayList<>(cells.notices);
    }

    static SheetLayout of(CellStore cells, XlsxOptions options, FileVersion version) {
        return new SheetSurvey(cells, options).layout(version);
    }

    private SheetLayout layout(FileVersion version) {
        readHeader(options.skip >= 0 ? options.skip : options.hasHeader ? titleRows() : 0);
        findRows();
        List<SheetColumn> columns = columns();
        SheetColumn[] byIndex = new SheetColumn[cells.width()];
        columns.forEach(column -> byIndex[column.index] = column);
        for (CellCursor cell = cells.below(above); cell.row <= last; cell.advance()) {
            byIndex[cell.column].observe(cell);
        }
        // In a table of one column, an empty row is the only way to hold a null.
        boolean keepsEmptyRows = options.keepEmptyRows || columns.size() == 1;
        if (firstEmptyRow > 0 && !keepsEmptyRows) {
            notice(
                    ": empty rows were skipped, from row " + firstEmptyRow + " on. To keep them as rows of nulls, use ",
                    Remedy.of("keep-empty-rows"),
                    ".");
        }
        if (!header.isEmpty() && 2 * header.size() < columns.size() && options.skip < 0) {
            notice(
                    ": row " + above + " is taken for the header, though it names only " + header.size() + " of "
                            + columns.size() + " columns. To choose, use ",
                    Remedies.SKIP.with("N"),
                    ".");
        }
        if (columns.isEmpty()) {
            notice(": the sheet is empty.");
        }
        Schema schema = Schema.of(columns.stream().map(SheetColumn::field).toList());
        return new SheetLayout(
                version,
                schema,
                columns,
                above,
                keepsEmptyRows ? last - above : filledRows,
                keepsEmptyRows,
                List.copyOf(notices));
    }

    private void notice(Object... parts) {
        notices.add(Messages.aboutFile(options.file, parts));
    }

    /** Titles are rows of one cell above a row of several, which are all text. */
    private int titleRows() {
        CellCursor cell = cells.below(0);
        String first = cell.isAtEnd() ? "" : cell.text();
        int lastTitle = 0;
        for (int titles = 0; titles <= MOST_TITLES && !cell.isAtEnd(); titles++) {
            int row = cell.row;
            int count = 0;
            boolean isText = true;
            for (; cell.row == row; cell.advance(), count++) {
                isText &= cell.kind == CellKind.TEXT;
            }
            if (count > 1) {
                if (titles == 0 || (row == lastTitle + 1 && (!isText || count < SURE_HEADER))) {
                    return 0;
                }
                notice(
                        ": the header is taken to be row " + row + ", and " + Messages.quote(first)
                                + " above it was skipped. To choose, use ",
                        Remedies.SKIP.with("N"),
                        ".");
                return lastTitle;
            }
            lastTitle = row;
        }
        return 0;
    }

    private void readHeader(int skipped) {
        CellCursor cell = cells.below(skipped);
        if (cell.isAtEnd() || !options.hasHeader) {
            above = cell.isAtEnd() ? skipped : cell.row - 1;
            return;
        }
        boolean isText = true;
        for (above = cell.row; cell.row == above; cell.advance()) {
            header.put(cell.column, cell.text().strip());
            filledColumns.set(cell.column);
            isText &= cell.kind == CellKind.TEXT;
        }
        if (!isText) {
            notice(
                    ": row " + above + " is taken for the header, though it is not all text. If it is data, use ",
                    Remedies.NO_HEADER,
                    ".");
        }
    }

    private void findRows() {
        int wanted = cells.filledRows() - Math.max(options.skipFooter, 0);
        String total = "";
        last = above;
        CellCursor cell = cells.below(0);
        for (int seen = 0; seen < wanted; seen++) {
            int row = cell.row;
            if (row > above) {
                firstEmptyRow = firstEmptyRow == 0 && row > last + 1 ? last + 1 : firstEmptyRow;
                last = row;
                filledRows++;
                total = RowLabels.isTotal(cell.texts.bytes(), cell.texts.start(cell.index), cell.texts.end(cell.index))
                        ? cell.text()
                        : "";
            }
            for (; cell.row == row; cell.advance()) {
                if (row > above) {
                    filledColumns.set(cell.column);
                }
            }
        }
        if (!total.isEmpty() && options.skipFooter < 0) {
            notice(
                    ": the last row starts with " + Messages.quote(total)
                            + ", and is read as data. If it is a total, use ",
                    Remedies.SKIP_FOOTER.with(1),
                    ".");
        }
    }

    /** Returns the columns that have a name or a value, with what the user has said of them. */
    private List<SheetColumn> columns() {
        List<String> names = HeaderNames.unique(filledColumns.stream()
                .mapToObj(index -> header.getOrDefault(index, ""))
                .toList());
        List<SheetColumn> columns = new ArrayList<>();
        filledColumns.stream()
                .forEach(index -> columns.add(new SheetColumn(index, names.get(columns.size()), options.nullTexts)));
        Schema named = Schema.of(
                names.stream().map(name -> new Field(name, Type.STRING)).toList());
        if (options.allText) {
            columns.forEach(column -> column.declared = Type.STRING);
        }
        options.types.forEach((name, type) -> columns.get(named.position(name)).declared = type);
        options.columnNullTexts.forEach(
                text -> columns.get(named.position(text.getKey())).nullTexts.add(text.getValue()));
        return List.copyOf(columns);
    }
}

package io.dstream.sources.xlsx.internal;

import io.dstream.DataException;
import io.dstream.DstreamException;
import io.dstream.ResourceException;
import io.dstream.Run;
import io.dstream.internal.text.Messages;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import javax.xml.stream.XMLStreamException;

/** Streams the XML of a sheet into a {@link CellStore}. */
final class SheetParser {
    private static final int MOST_COLUMNS = 1 << 14;
    private static final int MOST_ROWS = 1 << 26;
    private static final List<CellKind> BOOLS = List.of(CellKind.BOOL);
    private static final List<CellKind> TIMES =
            List.of(CellKind.DATE, CellKind.TIMESTAMP, CellKind.INSTANT, CellKind.TIME, CellKind.DURATION);

    private final XmlPart xml;
    private final List<CellFormat> formats;
    private final SharedStrings strings;
    private final CellValues cell;
    private final CellStore cells;
    private final Nulls errors = new Nulls();
    private final Nulls unsavedFormulas = new Nulls();
    private int row;
    private int column;

    private SheetParser(Workbook book, XmlPart xml, SharedStrings strings, CellStore cells)
            throws IOException, XMLStreamException {
        this.xml = xml;
        this.formats = book.formats();
        this.strings = strings;
        this.cell = new CellValues(book.countsFrom1904);
        this.cells = cells;
    }

    /** Returns the cells of a sheet, which are closed with the run at the latest. */
    static CellStore parse(XlsxOptions options, Run run) {
        CellStore cells = new CellStore(run);
        run.atEnd(cells::close);
        try (SharedStrings strings = new SharedStrings(run)) {
            Workbook book = new Workbook(options.file, run);
            Workbook.Sheet sheet = book.sheet(options.sheet, cells.notices::add);
            book.readSharedStrings(strings);
            try (XmlPart xml = book.open(sheet.part())) {
                SheetParser parser = new SheetParser(book, xml, strings, cells);
                parser.readRows();
                parser.errors.report(options, "an error", "");
                parser.unsavedFormulas.report(
                        options, "a formula with no saved value", " To compute them, open the workbook and save it.");
            }
            return cells;
        } catch (IOException failure) {
            throw ResourceException.unreadable(options.file, failure);
        } catch (XMLStreamException failure) {
            throw explain(failure, options);
        }
    }

    private static DstreamException explain(XMLStreamException failure, XlsxOptions options) {
        if (failure.getNestedException() instanceof CharacterCodingException) {
            return new DataException(Messages.aboutFile(options.file, " is damaged: its text is not valid Unicode."));
        }
        if (failure.getNestedException() instanceof IOException cause) {
            return ResourceException.unreadable(options.file, cause);
        }
        String problem = String.valueOf(failure.getMessage())
                .replaceFirst("(?s)^ParseError.*?Message: ", "")
                .replaceFirst("\\.$", "");
        return new DataException(Messages.aboutFile(options.file, " is damaged: " + Messages.visible(problem) + "."));
    }

    /** Reads on to the end of the part, where its checksum is checked. */
    private void readRows() throws XMLStreamException {
        while (xml.find("sheetData")) {
            for (String name = xml.nextWithin("sheetData"); name != null; name = xml.nextWithin("sheetData")) {
                if (name.equals("c")) {
                    readCell();
                } else if (name.equals("row")) {
                    startRow();
                }
            }
        }
        cells.flush();
    }

    private void startRow() throws XMLStreamException {
        String number = xml.attribute("r");
        long next = number.isEmpty() ? row + 1L : natural(number);
        if (next <= row || next > MOST_ROWS) {
            throw new XMLStreamException("row " + number + " is out of order or range");
        }
        row = (int) next;
        column = -1;
    }

    /** Returns -1 for anything else. */
    private static long natural(String digits) {
        try {
            return Long.parseLong(digits.strip());
        } catch (NumberFormatException malformed) {
            return -1;
        }
    }

    private void moveTo(String address) throws XMLStreamException {
        int next = address.isEmpty() ? column + 1 : -1;
        for (int at = 0; at < address.length() && address.charAt(at) >= 'A' && next < MOST_COLUMNS; at++) {
            next = 26 * (next + 1) + Character.toUpperCase(address.charAt(at)) - 'A';
        }
        if (next <= column || next >= MOST_COLUMNS || row == 0) {
            throw new XMLStreamException("cell " + address + " is out of order or range");
        }
        column = next;
    }

    private void readCell() throws XMLStreamException {
        moveTo(xml.attribute("r"));
        String type = xml.attribute("t");
        String style = xml.attribute("s");
        String value = null;
        boolean hasFormula = false;
        for (String name = xml.nextWithin("c"); name != null; name = xml.nextWithin("c")) {
            if (name.equals("v")) {
                value = XmlPart.unescape(xml.text());
            } else if (name.equals("is")) {
                value = xml.richText(name);
                type = "inlineStr";
            }
            hasFormula |= name.equals("f");
        }
        if (value == null || (value.isEmpty() && !type.equals("inlineStr"))) {
            // A formula that gives the empty string is how a sheet leaves a cell blank.
            if (hasFormula && (value == null || !type.equals("str"))) {
                unsavedFormulas.add("");
                cells.addNull(row, column);
            } else if (formatOf(style).equals(CellFormat.NULL_ROW)) {
                cells.addNull(row, column);
            }
        } else if (type.equals("e")) {
            errors.add(value);
            cells.addNull(row, column);
        } else if (takes(type, value, style)) {
            cells.add(row, column, cell.kind, cell.value, cell.text);
        } else {
            throw new XMLStreamException(
                    "cell " + CellCursor.address(row, column) + " cannot hold " + Messages.quote(value));
        }
    }

    private CellFormat formatOf(String style) {
        long index = style.isEmpty() ? 0 : natural(style);
        return index >= 0 && index < formats.size() ? formats.get((int) index) : CellFormat.NUMBER;
    }

    private boolean takes(String type, String value, String style) {
        return switch (type) {
            case "", "n" -> cell.takeNumber(value.strip(), formatOf(style));
            case "s" -> {
                byte[] shared = strings.get(natural(value));
                yield shared != null && cell.takeText(shared);
            }
            case "inlineStr", "str" -> cell.takeText(value.getBytes(StandardCharsets.UTF_8));
            case "b" -> cell.takeSpelt(value.strip(), BOOLS);
            case "d" -> cell.takeSpelt(value.strip(), TIMES);
            default -> false;
        };
    }

    /** The cells that are null for one reason. */
    private final class Nulls {
        private long count;
        private String first = "";

        void add(String shown) {
            if (count++ == 0) {
                first = CellCursor.address(row, column) + (shown.isEmpty() ? "" : " (" + Messages.visible(shown) + ")");
            }
        }

        void report(XlsxOptions options, String what, String advice) {
            if (count > 0) {
                cells.notices.add(Messages.aboutFile(
                        options.file,
                        ": " + what + " is read as null, in " + Messages.count(count, "cell") + " from " + first
                                + " on." + advice));
            }
        }
    }
}

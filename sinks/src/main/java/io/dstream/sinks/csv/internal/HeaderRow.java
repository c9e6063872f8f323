package io.dstream.sinks.csv.internal;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.StringColumn;
import io.dstream.Type;
import io.dstream.internal.text.Words;
import io.dstream.sinks.internal.io.TextBuffer;
import io.dstream.sources.csv.internal.layout.RowLabels;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** Spells the header, so that it leaves no doubt of the separator and passes for nothing else. */
final class HeaderRow {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** What a reader may take for a value, and so for a sign that there is no header. */
    private static final Pattern VALUE = Pattern.compile(
            "[^\\p{L}0-9]*[0-9][^\\p{L}]*|[-+.]*[0-9][^\\p{L}]*[eT][-+]?[0-9].*|.*[0-9]:[0-9]{2}.*|.*\\b[a-z]{3,9}[-./ ]+[0-9]{1,2}[-./, ]+[0-9]{2}.*"
                    + "|[0-9]+[-./ ]+[a-z]{3,9}[-./, ]+[0-9].*|true|false|nan|[-+]?inf(inity)?",
            Pattern.CASE_INSENSITIVE);

    private static final int LONGEST_VALUE = 64;

    private HeaderRow() {}

    /** Returns the columns with text in a first row that could pass for units. Quotes around their names show that it is data. */
    static BitSet overUnits(Chunk first) {
        BitSet filled = new BitSet();
        boolean mayBeUnits = first.column(0).isNull(0);
        for (int position = 0; position < first.schema().size(); position++) {
            Column column = first.column(position);
            if (!column.isNull(0)) {
                if (!first.schema().field(position).type().equals(Type.STRING)) {
                    return new BitSet();
                }
                filled.set(position);
                mayBeUnits |= RowLabels.isUnit(column.text(0));
            }
        }
        return mayBeUnits ? filled : new BitSet();
    }

    static void append(List<String> names, BitSet overUnits, CsvStyle style, TextBuffer header) {
        FieldQuoter quoter = new FieldQuoter(style.separator + CsvStyle.COMMON_SEPARATORS, style.forSpreadsheet);
        StringColumn texts = Column.of(Type.STRING, names.toArray()).asStrings();
        header.append(style.forSpreadsheet ? BYTE_ORDER_MARK : "");
        if (!style.hasHeader) {
            return;
        }
        for (int column = 0; column < names.size(); column++) {
            header.append(column > 0 ? style.separator : "");
            byte[] field = new byte[(int) FieldQuoter.room(texts, column) + Words.COPY_ROOM];
            int[] end = {0};
            if (names.get(column).startsWith(BYTE_ORDER_MARK)
                    || (style.guardsLayout && (overUnits.get(column) || misleads(names, column)))) {
                end[0] = quoter.writeQuoted(texts.bytes(), texts.start(column), texts.end(column), field, 0);
            } else {
                quoter.write(texts, column, column + 1, field, end);
            }
            header.write(field, 0, end[0]);
        }
        header.append(style.lineEnd);
    }

    private static boolean misleads(List<String> names, int column) {
        String name = names.get(column);
        return (name.length() <= LONGEST_VALUE && VALUE.matcher(name).matches())
                || (column == 0 && (name.startsWith("#") || name.endsWith(":") || name.startsWith("sep=")))
                || (names.size() == 1 && name.contains(" "));
    }
}

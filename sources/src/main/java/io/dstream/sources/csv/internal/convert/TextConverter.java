package io.dstream.sources.csv.internal.convert;

import io.dstream.ColumnBuffer;
import io.dstream.StringColumnBuffer;
import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.internal.block.CsvBlock;
import io.dstream.sources.csv.internal.block.CsvFile;
import io.dstream.sources.csv.internal.split.CsvDialect;
import io.dstream.sources.csv.internal.split.FieldTable;
import io.dstream.sources.csv.internal.value.ColumnFormat;
import io.dstream.sources.csv.internal.value.CsvColumnSpec;
import io.dstream.sources.csv.internal.value.NullWords;
import io.dstream.sources.csv.internal.value.Placeholders;
import io.dstream.sources.internal.io.Remedies;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads text as ranges of the block, without copying. It may change the block, so each field can be read only once. */
final class TextConverter extends FieldConverter {
    private final StringColumnBuffer buffer = new StringColumnBuffer();
    private final boolean expectsNoValues;
    private final boolean keepsSpaces;
    private final PaddingTally padding = new PaddingTally();

    private @Nullable CsvBlock block;

    /** The first word in the latest block that would be null in any other type, or the empty string. */
    private String nullWord = "";

    /** Takes whether to keep those spaces around unquoted text that the header does not show to be layout. */
    TextConverter(CsvColumnSpec spec, ColumnFormat format, boolean keepsSpaces) {
        super(spec, format);
        this.expectsNoValues =
                format.basis() == ColumnFormat.Basis.NO_VALUES || format.basis() == ColumnFormat.Basis.ABSENT;
        this.keepsSpaces = keepsSpaces;
    }

    @Override
    ColumnBuffer buffer() {
        return buffer;
    }

    @Override
    void startBlock(CsvBlock next) {
        block = next;
        nullWord = "";
        padding.startBlock(next.table.rows);
    }

    @Override
    public void tell(ValueObserver notices, CsvBlock done) {
        if (!nullWord.isEmpty() && !format.declared() && !spec.nulls().anyGiven()) {
            notices.add(
                    ValueObserver.Cause.NULL_WORDS,
                    spec,
                    "is text, so " + Messages.quote(nullWord)
                            + " in it is text too. If it means a missing value, name it with ",
                    Remedies.NULL,
                    ".");
        }
        if (!keepsSpaces) {
            notices.paddingOf(spec).add(padding, done);
        }
    }

    @Override
    void readField(FieldTable table, int field, CsvDialect dialect) {
        boolean plainFirst = !expectsNoValues && format.basis() != ColumnFormat.Basis.PLACEHOLDERS;
        buffer.borrow(table.bytes, table.rows);
        if (plainFirst) {
            table.plainFields.takeTexts(table, field, buffer);
            spec.nulls().declineGiven(table.plainFields);
        } else {
            table.plainFields.declineAll(table, field);
        }
        readDeclined(table, field, plainFirst && !spec.nulls().anyGiven(), dialect);
    }

    private void readDeclined(FieldTable table, int field, boolean trustsQuoted, CsvDialect dialect) {
        for (int index = 0; index < table.plainFields.declinedCount(); index++) {
            int row = table.plainFields.declinedRow(index);
            int start = table.start(row);
            int end = table.end(row);
            cell.moveTo(table.bytes, start, end, dialect);
            if (trustsQuoted
                    && cell.quoted
                    && !cell.isEmpty()
                    && !NullWords.isCommon(cell.bytes, cell.start, cell.end)) {
                cell.unescapeInPlace();
                buffer.set(row, cell.start, cell.end);
            } else {
                readCarefully(row, field, start, end);
            }
        }
    }

    private void readCarefully(int row, int field, int start, int end) {
        if (keepsSpaces && start < end && isBlankText()) {
            buffer.set(row, start, end);
            return;
        }
        readCell(row);
        if (cell.isEmpty()) {
            readEmpty(row, field);
        } else if (!cell.quoted && cell.end - cell.start < end - start) {
            readPadded(row, start, end);
        }
    }

    /** Tells whether a field that trimming has emptied is text of spaces, and not the file's layout around a null. */
    private boolean isBlankText() {
        if (!cell.isEmpty() || cell.quoted) {
            return false;
        }
        padding.useFile(Objects.requireNonNull(block).file);
        return !padding.leadsByLayout() && !padding.trailsByLayout();
    }

    private void readEmpty(int row, int field) {
        padding.countBlank();
        if (cell.quoted && field == 0 && NullRows.isOne(Objects.requireNonNull(block), row)) {
            buffer.setNull(row);
        }
    }

    private void readPadded(int row, int start, int end) {
        CsvFile file = Objects.requireNonNull(block).file;
        padding.useFile(file);
        int first = padding.leadsByLayout() ? cell.start : start;
        int last = padding.trailsByLayout() ? cell.end : end;
        if (keepsSpaces) {
            buffer.set(row, first, last);
        } else if (last - first > cell.end - cell.start) {
            padding.count(row, first, last, cell);
        }
    }

    private void readCell(int row) {
        boolean isNullWord = !cell.isEmpty() && NullWords.isCommon(cell.bytes, cell.start, cell.end);
        if ((cell.isEmpty() && !cell.quoted) || spec.nulls().isGiven(cell)) {
            buffer.setNull(row);
        } else if (expectsNoValues
                && !cell.isEmpty()
                && !(isNullWord && format.basis() == ColumnFormat.Basis.NO_VALUES)) {
            misfit(row);
        } else if (format.basis() == ColumnFormat.Basis.PLACEHOLDERS && !isNullWord && !Placeholders.isOne(cell)) {
            misfit(row);
        } else if (isNullWord) {
            nullWord = nullWord.isEmpty() ? cell.text() : nullWord;
        } else {
            cell.unescapeInPlace();
        }
        buffer.set(row, cell.start, cell.end);
    }
}

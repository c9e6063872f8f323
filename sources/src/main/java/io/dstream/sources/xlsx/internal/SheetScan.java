package io.dstream.sources.xlsx.internal;

import io.dstream.BaseDstream;
import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataException;
import io.dstream.DoubleColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.Place;
import io.dstream.Request;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.convert.ValueParser;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.io.TextErrors;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the cells of a sheet into rows. */
final class SheetScan extends BaseDstream {
    private static final int CELLS_PER_CHUNK = 1 << 14;
    private static final int TEXT_PER_CHUNK = 1 << 17;

    private final SheetLayout layout;
    private final CellStore cells;
    private final List<Target> targets = new ArrayList<>();
    private CellCursor cell;
    private long rowsGiven;

    /** Waits until the rows before it have been read. */
    private @Nullable DataException fault;

    /** Takes over the cells. */
    SheetScan(SheetLayout layout, CellStore cells, Request request) {
        super(layout.schema());
        this.layout = layout;
        this.cells = cells;
        this.cell = cells.below(layout.above());
        layout.notices().forEach(request.run()::notice);
        request.columns().get(0, schema().size()).stream().forEach(position -> targets.add(new Target(position)));
        targets.stream()
                .map(target -> target.column.notice())
                .filter(notice -> !notice.isEmpty())
                .forEach(request.run()::notice);
    }

    @Override
    protected @Nullable Chunk produce() {
        if (fault != null) {
            throw fault;
        }
        targets.forEach(target -> target.buffer.clear());
        long most = Math.min(layout.rows() - rowsGiven, 1 + CELLS_PER_CHUNK / Math.max(targets.size(), 1));
        int rows = 0;
        try {
            for (long text = 0; rows < most && text < TEXT_PER_CHUNK; rows++, rowsGiven++) {
                text += readRow(layout.keepsEmptyRows() ? layout.above() + 1 + rowsGiven : cell.row);
            }
        } catch (DataException misfit) {
            fault = misfit;
        }
        if (rows == 0) {
            return fault == null ? null : produce();
        }
        Column[] columns = new Column[schema().size()];
        for (Target target : targets) {
            columns[target.position] = target.buffer.column().slice(0, rows);
        }
        return Chunk.of(schema(), rows, columns, null);
    }

    /** Returns the bytes of text that it read. */
    private long readRow(long row) {
        long text = 0;
        for (Target target : targets) {
            while (cell.row == row && cell.column < target.column.index) {
                cell.advance();
            }
            if (cell.row == row && cell.column == target.column.index && !target.column.isNull(cell)) {
                text += cell.texts.end(cell.index) - cell.texts.start(cell.index);
                target.append();
            } else {
                target.buffer.appendNull();
            }
        }
        while (cell.row == row) {
            cell.advance();
        }
        return text;
    }

    @Override
    public long numObs() {
        return layout.rows();
    }

    @Override
    protected void rewind() {
        layout.version().requireCurrent();
        cell = cells.below(layout.above());
        rowsGiven = 0;
        fault = null;
    }

    @Override
    protected void release() {
        cells.close();
    }

    /** A column that is read. */
    private final class Target {
        private final int position;
        private final SheetColumn column;
        private final Type type;
        private final ColumnBuffer buffer;
        private final ValueParser parser;

        Target(int position) {
            this.position = position;
            this.column = layout.columns().get(position);
            this.type = schema().field(position).type();
            this.buffer = ColumnBuffer.of(type);
            this.parser = new ValueParser(type);
        }

        void append() {
            if (type.kind() == Type.Kind.STRING && buffer instanceof StringColumnBuffer strings) {
                if (cell.kind == CellKind.TEXT) {
                    strings.append(cell.texts.bytes(), cell.texts.start(cell.index), cell.texts.end(cell.index));
                } else {
                    strings.append(cell.text());
                }
            } else if (cell.isEmptyString()) {
                buffer.appendNull();
            } else if (!appendsAsStored()) {
                byte[] text = cell.text().strip().getBytes(StandardCharsets.UTF_8);
                if (!parser.append(text, 0, text.length, buffer)) {
                    throw misfit();
                }
            }
        }

        private boolean appendsAsStored() {
            if (cell.kind == CellKind.INTEGER && type.equals(Type.FLOAT64) && Doubles.isSafe(cell.value)) {
                ((DoubleColumnBuffer) buffer).append((double) cell.value);
            } else if (cell.kind == CellKind.TIME && type.equals(Type.DURATION)) {
                ((LongColumnBuffer) buffer).append(cell.value);
            } else if (!cell.kind.type.equals(type)) {
                return false;
            } else if (buffer instanceof DoubleColumnBuffer doubles) {
                doubles.append(Double.longBitsToDouble(cell.value));
            } else {
                ((LongColumnBuffer) buffer).append(cell.value);
            }
            return true;
        }

        private DataException misfit() {
            String file = layout.version().path().toString();
            return new DataException(Messages.aboutFile(
                            file,
                            ", cell " + CellCursor.address(cell.row, cell.column),
                            TextErrors.misfit(
                                    column.name,
                                    cell.text(),
                                    "not " + type.withArticle() + ", the type declared for it."))
                    .at(Place.line(file, cell.row)));
        }
    }
}

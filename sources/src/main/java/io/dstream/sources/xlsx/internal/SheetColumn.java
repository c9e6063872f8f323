package io.dstream.sources.xlsx.internal;

import io.dstream.Field;
import io.dstream.Type;
import io.dstream.internal.Inference;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.io.Remedies;
import io.dstream.spi.Diagnostic;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One column of a sheet, and what its cells have shown of its type. It no longer changes once it is in a {@link SheetLayout}. */
final class SheetColumn {
    /** Its position in the sheet, from 0. */
    final int index;

    final String name;
    final Set<String> nullTexts;

    @Nullable
    Type declared;

    private @Nullable CellKind kind;
    private boolean hasWideInteger;

    /** The first cell that left text as the only type for all. */
    private String odd = "";

    SheetColumn(int index, String name, List<String> nullTexts) {
        this.index = index;
        this.name = name;
        this.nullTexts = new HashSet<>(nullTexts);
    }

    boolean isNull(CellCursor cell) {
        return cell.isNull() || (!nullTexts.isEmpty() && nullTexts.contains(cell.text()));
    }

    void observe(CellCursor cell) {
        if (cell.isEmptyString() || isNull(cell)) {
            return;
        }
        hasWideInteger |= cell.kind == CellKind.INTEGER && !Doubles.holdsExactly(cell.value, false);
        CellKind both = kind == null ? cell.kind : kind.with(cell.kind);
        both = both == CellKind.FLOAT && hasWideInteger ? CellKind.TEXT : both;
        if (both == CellKind.TEXT && odd.isEmpty() && kind != null && kind != cell.kind) {
            odd = Messages.quote(cell.text()) + " in cell " + CellCursor.address(cell.row, cell.column);
        }
        kind = both;
    }

    Field field() {
        if (declared != null) {
            return new Field(name, declared);
        }
        return kind == null ? Inference.UNTYPED.field(name, Type.STRING) : new Field(name, kind.type);
    }

    /** Returns what there is to say to a step that reads it, if anything. */
    Diagnostic notice() {
        if (declared != null || odd.isEmpty()) {
            return Diagnostic.NONE;
        }
        return Diagnostic.of(
                        "Column " + Messages.quote(name) + " is text, because no other type holds both " + odd
                                + " and the cells above it. To read it otherwise, use ",
                        Remedies.TYPE,
                        " or ",
                        Remedies.NULL,
                        ".")
                .inColumn(name);
    }
}

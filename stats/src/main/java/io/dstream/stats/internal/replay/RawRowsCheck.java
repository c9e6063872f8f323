package io.dstream.stats.internal.replay;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.LongColumn;
import io.dstream.Request;
import io.dstream.Type;
import io.dstream.internal.spill.RowBuffer;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.step.Transform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Passes on rows that are taken as raw, and refuses them if a column looks prepared already. Only all of the rows can condemn it,
 * since the first ones of a sorted table are no fair sample. Rows are held back while it is in doubt, because a reader that stops
 * early would never hear the verdict.
 */
final class RawRowsCheck extends Transform {
    private final List<ReplacedColumn> columns;
    private final String everyStep;
    private final RowBuffer held;
    private @Nullable Dstream released;
    private List<Evidence> evidence;

    RawRowsCheck(Dstream rows, Request request, List<ReplacedColumn> columns, String everyStep) {
        super(rows, rows.schema());
        this.columns = columns;
        this.everyStep = everyStep;
        this.held = new RowBuffer(rows.schema(), request.columns(), request.run());
        this.evidence = newEvidence();
    }

    private List<Evidence> newEvidence() {
        return columns.stream().map(column -> column.newEvidence().get()).toList();
    }

    @Override
    protected @Nullable Chunk produce() {
        if (released != null && released.next()) {
            return released.chunk();
        }
        dropHeld();
        for (Chunk chunk = nextInput(); chunk != null; chunk = nextInput()) {
            for (int index = 0; index < columns.size(); index++) {
                weigh(chunk.get(columns.get(index).name()), evidence.get(index));
            }
            boolean isInDoubt = evidence.stream().anyMatch(Evidence::looksPrepared);
            if (!isInDoubt && held.size() == 0) {
                return chunk;
            }
            held.add(chunk);
            if (!isInDoubt) {
                released = held.rows();
                return produce();
            }
        }
        refusePrepared();
        return null;
    }

    /** Integers may be rounded here, which {@code asDoubles} refuses to do. */
    private static void weigh(Column numbers, Evidence evidence) {
        Column values = numbers.type().isInteger() ? numbers : numbers.asDoubles();
        boolean isUnsigned = numbers.type().kind() == Type.Kind.UINT64;
        for (int row = 0; row < values.size(); row++) {
            double value = values instanceof LongColumn integers
                    ? Doubles.nearest(integers.raw(row), isUnsigned)
                    : values.asDoubles().raw(row);
            if (!values.isNull(row) && Double.isFinite(value)) {
                evidence.add(value);
            }
        }
    }

    private void refusePrepared() {
        for (int index = 0; index < columns.size(); index++) {
            if (evidence.get(index).looksPrepared()) {
                ReplacedColumn replaced = columns.get(index);
                throw new DataException(Diagnostic.of(
                                "The fit came after " + replaced.step() + ", and " + Messages.quote(replaced.name())
                                        + " seems to have been through that already: "
                                        + evidence.get(index).reason()
                                        + ". If the rows have been through " + everyStep + ", use ",
                                Preparation.PREPARED,
                                ". If they are raw, use ",
                                Preparation.RAW,
                                ".")
                        .inColumn(replaced.name()));
            }
        }
    }

    @Override
    protected void forget() {
        dropHeld();
        evidence = newEvidence();
    }

    @Override
    protected void release() {
        dropHeld();
        super.release();
    }

    private void dropHeld() {
        if (released != null) {
            released.close();
            released = null;
        }
        held.clear();
    }
}

package io.dstream.stats.internal.replay;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.expr.Assignment;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.step.Transform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes rows on, and at their end refuses a column of floats that has been centered already. */
final class CenteredRowsCheck extends Transform {
    private final List<Assignment> centerings;
    private final String everyStep;
    private List<CenteringEvidence> evidence;

    CenteredRowsCheck(Dstream rows, List<Assignment> centerings, String everyStep) {
        super(rows, rows.schema());
        this.centerings = centerings;
        this.everyStep = everyStep;
        this.evidence = centerings.stream().map(CenteringEvidence::new).toList();
    }

    @Override
    protected @Nullable Chunk produce() {
        Chunk chunk = nextInput();
        for (int index = 0; index < centerings.size(); index++) {
            String column = centerings.get(index).name();
            CenteringEvidence signs = evidence.get(index);
            if (chunk != null) {
                signs.add(chunk.column(schema().position(column)).asDoubles());
            } else if (signs.hasMeanOfZero()) {
                throw refusal(column, "its mean in these rows is zero already");
            } else if (signs.restoresToShortNumbers()) {
                throw refusal(column, "its digits in these rows show that the same mean was subtracted already");
            }
        }
        return chunk;
    }

    private DataException refusal(String column, String reason) {
        return new DataException(Diagnostic.of(
                        "The fit centers " + Messages.quote(column) + " itself, but " + reason
                                + ". If they went through " + everyStep + " with those of the fit, use ",
                        Preparation.PREPARED,
                        ". If they were not centered, use ",
                        Preparation.RAW,
                        ".")
                .inColumn(column));
    }

    @Override
    protected void forget() {
        evidence = centerings.stream().map(CenteringEvidence::new).toList();
    }
}

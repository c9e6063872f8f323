package io.dstream.stats.internal.replay;

import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.transforms.internal.operator.learn.Derivation;
import io.dstream.transforms.internal.operator.learn.TrainingPart;
import io.dstream.transforms.internal.plan.lineage.Lineage;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps that made the rows of one fit. */
public final class EarlierSteps {
    private final @Nullable Source table;
    private final Schema schema;
    private @Nullable List<Derivation> lineage;

    /** Takes the table, if it is known, and its columns. */
    public EarlierSteps(@Nullable Source table, Schema schema) {
        this.table = table;
        this.schema = schema;
    }

    public Schema schema() {
        return schema;
    }

    public @Nullable TrainingPart trainingPart() {
        return table == null ? null : TrainingPart.of(table, () -> schema);
    }

    /** Returns what makes some columns. Steps learn as they run, so the rows must have been read by now. */
    public Preparation preparationOf(BitSet columns) {
        return Preparation.of(
                lineage(), columns.stream().mapToObj(schema.names()::get).toList());
    }

    /** Returns the same with what rescaled a response, if that is a column. */
    public Preparation preparationOf(BitSet columns, @Nullable Expr response) {
        Preparation preparation = preparationOf(columns);
        return response != null && response.node() instanceof Node.Name column
                ? preparation.withResponse(
                        lineage(), schema.field(column.name()).name())
                : preparation;
    }

    /** Tells whether any of them learnt from the rows, which must have been read by now. */
    public boolean haveLearnt() {
        return lineage().stream().anyMatch(Derivation::isLearnt);
    }

    private synchronized List<Derivation> lineage() {
        if (lineage == null) {
            lineage = table == null ? List.of() : Lineage.of(table);
        }
        return lineage;
    }
}

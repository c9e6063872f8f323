package io.dstream.transforms.internal.operator.join;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.transforms.internal.operator.OtherTable;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.operator.hint.HintedStep;
import io.dstream.transforms.internal.operator.hint.PlanHints;
import io.dstream.transforms.join.JoinOn;
import io.dstream.transforms.step.CombiningStep;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Joins the input, on the left, with another table, on the right. */
public record JoinStep(OtherTable other, JoinOn on, UserFunctions functions)
        implements CombiningStep, HintedStep, UserFunctions.Caller {
    @Override
    public Step using(UserFunctions known) {
        List<String> texts = new ArrayList<>(on.leftKeys());
        texts.addAll(on.rightKeys());
        texts.add(String.valueOf(on.condition()));
        return new JoinStep(other, on, known.namedIn(texts));
    }

    @Override
    public Stage combine(Schema input, Function<Source, Schema> columnsOf) {
        return new JoinStage(this, input, columnsOf.apply(other.source()), PlanHints.NONE);
    }

    @Override
    public Stage plan(Schema input, Run run, PlanHints hints) {
        MemoryBudget.of(run).countSource();
        return new JoinStage(this, input, other.source().draftSchema(run), hints);
    }

    /** Tells whether it pairs every row with every other. */
    public boolean isCross() {
        return on.leftKeys().isEmpty() && on.condition() == null;
    }

    @Override
    public Locality locality() {
        return JoinType.of(on.how()).keepsUnmatchedRight() || JoinStage.needsUniqueLeft(on.expect())
                ? Locality.STREAM
                : Locality.ROW;
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return !JoinType.of(on.how()).keepsUnmatchedRight();
    }

    @Override
    public String describe() {
        String how =
                on.how() == JoinOn.How.INNER && isCross() ? "cross" : on.how().name();
        return how.toLowerCase(Locale.ROOT) + " join " + other.describe()
                + (on.leftKeys().isEmpty() ? "" : " on " + String.join(", ", on.leftKeys()))
                + (on.condition() == null ? "" : " where " + on.condition());
    }
}

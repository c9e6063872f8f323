package io.dstream.transforms.internal.plan.lineage;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.exec.Driver;
import io.dstream.transforms.eval.Evaluator;
import io.dstream.transforms.internal.function.user.UserCalls;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.ExpressionStage;
import io.dstream.transforms.internal.operator.FilterStage;
import io.dstream.transforms.internal.operator.MutateStage;
import io.dstream.transforms.internal.operator.MutateStep;
import io.dstream.transforms.internal.operator.SlicedStage;
import io.dstream.transforms.internal.operator.each.EachColumnStep;
import io.dstream.transforms.internal.operator.learn.Derivation;
import io.dstream.transforms.internal.operator.learn.DerivedSource;
import io.dstream.transforms.internal.operator.learn.LearningStep;
import io.dstream.transforms.internal.operator.row.HeadStep;
import io.dstream.transforms.internal.operator.row.LinApplyStep;
import io.dstream.transforms.internal.operator.row.LinApplyTableStep;
import io.dstream.transforms.internal.operator.row.TailStep;
import io.dstream.transforms.internal.operator.sample.RandomSplitStep;
import io.dstream.transforms.internal.operator.sample.SampleStep;
import io.dstream.transforms.internal.operator.segment.UnsegmentStep;
import io.dstream.transforms.internal.operator.sort.OrderByStep;
import io.dstream.transforms.internal.operator.sort.SortStep;
import io.dstream.transforms.internal.operator.summary.DropSparseStep;
import io.dstream.transforms.internal.plan.FollowingStep;
import io.dstream.transforms.internal.plan.PipelineAccess;
import io.dstream.transforms.internal.plan.PlacedStep;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Follows the columns of a table from the first step that learns to the last step. */
public final class Lineage {
    /** These change no value of their input, though they do not say so to the planner. */
    private static final Set<Class<?>> PASSING_VALUES = Set.of(
            HeadStep.class,
            TailStep.class,
            SortStep.class,
            OrderByStep.class,
            SampleStep.class,
            RandomSplitStep.class,
            UnsegmentStep.class,
            LinApplyStep.class,
            LinApplyTableStep.class,
            DropSparseStep.class);

    private final List<Derivation> derivations = new ArrayList<>();
    private final Set<String> learnt = new HashSet<>();
    private Schema schema;

    private Lineage(Schema schema) {
        this.schema = schema;
    }

    /** Returns the derivations in a table that has been planned, in order. There are none if no step learns. */
    public static List<Derivation> of(Source table) {
        List<Step> steps = DerivedSource.pipelinesOf(table).stream()
                .flatMap(pipeline -> PipelineAccess.stepsOf(pipeline).stream())
                .dropWhile(step -> learnerOf(step) == null)
                .toList();
        if (steps.isEmpty()) {
            return List.of();
        }
        return Driver.run(Driver.unheard(table.settings()), run -> {
            Lineage lineage = new Lineage(((FollowingStep) steps.get(0)).lastInput());
            steps.forEach(step -> lineage.follow(step, run));
            return lineage.derivations;
        });
    }

    private static @Nullable LearningStep learnerOf(Step step) {
        return step instanceof FollowingStep placed ? placed.learner() : null;
    }

    private void follow(Step step, Run run) {
        if (step instanceof EachColumnStep each) {
            each.parts(schema).forEach(part -> follow(part, run));
            return;
        }
        LearningStep learner = learnerOf(step);
        Stage stage = step instanceof FollowingStep placed ? placed.lastStage() : step.plan(schema, run);
        Stage inner = stage instanceof SlicedStage sliced ? sliced.stage() : stage;
        if (learner != null) {
            learner.derivations(schema).forEach(this::add);
        } else if (inner instanceof MutateStage mutate) {
            mutate.forEachAssignment((assignment, reads) -> add(derivation(assignment, reads)));
        } else if (inner instanceof ExpressionStage expressions) {
            followAtOnce(expressions.assignments(), step);
        } else if (inner instanceof Projection projection) {
            followAtOnce(assignments(projection), step);
        } else if (!(inner instanceof FilterStage)) {
            followUnknown(step, stage);
        }
        schema = stage.schema();
        learnt.removeIf(column -> schema.findExact(column) < 0);
    }

    private List<Assignment> assignments(Projection projection) {
        List<String> names = projection.schema().names();
        return IntStream.range(0, names.size())
                .mapToObj(position -> new Assignment(
                        names.get(position), Expr.col(schema.names().get(projection.origin(position)))))
                .toList();
    }

    private void followAtOnce(List<Assignment> assignments, Step step) {
        List<Derivation> found = new ArrayList<>();
        Set<String> written = new HashSet<>();
        for (Assignment assignment : assignments) {
            if (!assignment.value().equals(Expr.col(assignment.name()))) {
                Derivation next = derivation(
                        assignment, names(Evaluator.of(assignment, schema).reads()));
                // Repeated in turn, it would see a column that another has replaced.
                boolean clashes = next.reads().stream().anyMatch(written::contains);
                found.add(clashes ? Derivation.unrepeatable(step.describe(), next.reads(), next.writes()) : next);
                written.add(assignment.name());
            }
        }
        found.forEach(this::add);
    }

    private Derivation derivation(Assignment assignment, List<String> reads) {
        Step step = new MutateStep(List.of(assignment));
        if (Collections.disjoint(reads, learnt)) {
            return Derivation.plain(step.describe(), assignment.name());
        }
        List<String> writes = List.of(assignment.name());
        return UserCalls.in(assignment.value()).isEmpty()
                ? Derivation.of(step, reads, writes)
                : Derivation.unrepeatable(step.describe(), reads, writes);
    }

    private void followUnknown(Step step, Stage stage) {
        Step written = PlacedStep.asWritten(step);
        List<Derivation> found = new ArrayList<>();
        for (String column : stage.schema().names()) {
            boolean isOld = schema.findExact(column) >= 0;
            if (isOld && (PASSING_VALUES.contains(written.getClass()) || written.keeps(schema, column))) {
                continue;
            }
            BitSet wanted = ColumnNames.setOf(stage.schema().findExact(column));
            List<String> reads = stage instanceof ScanStage scan ? names(scan.needs(wanted)) : schema.names();
            if (!Collections.disjoint(reads, learnt)) {
                found.add(Derivation.unrepeatable(step.describe(), reads, List.of(column)));
            } else {
                found.add(Derivation.plain(step.describe(), column));
            }
        }
        found.forEach(this::add);
    }

    private List<String> names(BitSet positions) {
        return positions.stream().mapToObj(schema.names()::get).toList();
    }

    private void add(Derivation derivation) {
        derivations.add(derivation);
        if (derivation.isLearnt()) {
            learnt.addAll(derivation.writes());
        } else {
            derivation.writes().forEach(learnt::remove);
        }
    }
}

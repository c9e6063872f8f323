package io.dstream.stats.internal.replay;

import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.expr.Assignment;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.stats.internal.encode.EncodeStep;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.MutateStep;
import io.dstream.transforms.internal.operator.StageChain;
import io.dstream.transforms.internal.operator.learn.Derivation;
import io.dstream.transforms.internal.plan.lineage.Lineage;
import io.dstream.transforms.step.Footprint;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The steps that made the variables of a fit out of its table's own columns: those that learnt, and those that built on them.
 *
 * @param isForRawRows whether the user has said that new rows went through none of them elsewhere
 */
public record Preparation(List<Derivation> steps, boolean isForRawRows) implements Serializable {
    public static final Preparation NONE = new Preparation(List.of());

    static final Remedy PREPARED = Remedy.of("prepared", "forPreparedRows()");
    static final Remedy RAW = Remedy.of("raw", "forRawRows()");

    Preparation(List<Derivation> steps) {
        this(steps, false);
    }

    public Preparation forRawRows() {
        return new Preparation(steps, true);
    }

    /** Returns the part of a lineage that some columns depend on. */
    static Preparation of(List<Derivation> lineage, List<String> columns) {
        Set<String> needed = new HashSet<>(columns);
        // New rows bring these as they were at the end, so a step cannot have them as they were before.
        Map<String, Derivation> replacedLater = new HashMap<>();
        Deque<Derivation> steps = new ArrayDeque<>();
        for (int index = lineage.size() - 1; index >= 0; index--) {
            Derivation step = lineage.get(index);
            if (!step.isLearnt()) {
                step.writes().forEach(column -> replacedLater.putIfAbsent(column, step));
                step.writes().forEach(needed::remove);
            } else if (!Collections.disjoint(step.writes(), needed)) {
                Derivation obstacle = Stream.concat(step.reads().stream(), step.writes().stream())
                        .map(replacedLater::get)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
                if (obstacle != null) {
                    steps.addFirst(Derivation.unrepeatable(
                            step.description() + " before " + obstacle.description(), step.reads(), step.writes()));
                } else {
                    steps.addFirst(step);
                }
                step.writes().forEach(needed::remove);
                needed.addAll(step.reads());
            }
        }
        return new Preparation(List.copyOf(steps));
    }

    /** Returns the steps that a table, which has been planned to give some columns, has yet to go through. */
    public Preparation remainingFor(Source table, Schema input) {
        if (steps.isEmpty()) {
            return this;
        }
        List<Derivation> applied = new ArrayList<>(
                Lineage.of(table).stream().filter(Derivation::isLearnt).toList());
        List<String> appliedKeys =
                new ArrayList<>(applied.stream().map(PreparationJson::key).toList());
        List<Derivation> remaining = new ArrayList<>();
        for (Derivation step : steps) {
            int index = appliedKeys.indexOf(PreparationJson.key(step));
            if (index >= 0) {
                appliedKeys.remove(index);
                applied.remove(index);
                refuseOverlap(remaining, step);
            } else {
                remaining.add(step);
            }
        }
        applied.forEach(other -> refuseOverlap(remaining, other));
        Preparation rest = new Preparation(List.copyOf(remaining), isForRawRows);
        if (!isForRawRows) {
            rest.refuseDoubt(rest.steps, input);
        }
        return rest;
    }

    /** Encoders are also applied alone, and a file of their results does not say so. Only a column's type can rule that out. */
    private void refuseDoubt(List<Derivation> some, Schema input) {
        Set<String> given = inputs();
        for (Derivation step : some) {
            if (step.replay() instanceof Scores scores) {
                refuseDoubt(scores.preparation().steps, input);
            } else if (step.replay() instanceof EncodeStep encoders) {
                for (String column : step.reads()) {
                    if (given.contains(column) && encoders.mayHaveChanged(input)) {
                        throw new PlanException(Diagnostic.of(
                                        "The fit came after " + step.description() + ", and the numbers in "
                                                + Messages.quote(column)
                                                + " could be from before or after that. To have it repeated, use ",
                                        RAW,
                                        ". If the rows have been through " + everyStep() + ", use ",
                                        PREPARED,
                                        ".")
                                .inColumn(column));
                    }
                }
            }
        }
    }

    /** Refuses a step that has changed a column which some steps need as it was. */
    private static void refuseOverlap(List<Derivation> steps, Derivation applied) {
        Set<String> needed = new Preparation(steps).inputs();
        for (String column : applied.writes()) {
            if (needed.contains(column)) {
                throw new PlanException(Diagnostic.of(
                                "The fit prepares " + Messages.quote(column)
                                        + " itself, as it did its own rows, but these have been through "
                                        + applied.description()
                                        + ". Remove that step or, to take the rows as they are, use ",
                                PREPARED,
                                ".")
                        .inColumn(column));
            }
        }
    }

    /** Returns the columns that the steps need from new rows. */
    Set<String> inputs() {
        Set<String> inputs = new LinkedHashSet<>();
        Set<String> written = new HashSet<>();
        for (Derivation step : steps) {
            step.reads().stream().filter(column -> !written.contains(column)).forEach(inputs::add);
            written.addAll(step.writes());
        }
        return inputs;
    }

    Set<String> outputs() {
        return steps.stream().flatMap(step -> step.writes().stream()).collect(Collectors.toSet());
    }

    /** Plans a step that appends some columns. It sees prepared rows, while the input's own columns come out unchanged. */
    public Stage before(Step appending, List<String> appended, Schema input) {
        if (steps.isEmpty()) {
            return appending.plan(input);
        }
        Projection.Builder result = Projection.from(input);
        appended.forEach(name -> result.add(new Field(name, Type.FLOAT64)));
        Schema output = result.build().schema();
        Set<String> inputs = inputs();
        Set<String> outputs = outputs();
        List<Step> replays = replays();
        inputs.forEach(column -> requireColumn(column, input));
        int[] working = IntStream.range(0, input.size())
                .filter(position -> !outputs.contains(input.names().get(position))
                        || inputs.contains(input.names().get(position)))
                .toArray();
        List<Field> workingFields =
                Arrays.stream(working).mapToObj(input::field).toList();
        // Planned alone first, so that an error lists no hidden copies among the columns.
        ScanStage unused = chain(new StageChain(Schema.of(workingFields)), replays, appending);

        StageChain all = new StageChain(input);
        all.add(withCopies(input, working));
        int last = chain(all, replays, appending).schema().size() - appended.size();
        all.add(Projection.of(
                output,
                IntStream.concat(IntStream.range(0, input.size()), IntStream.range(last, last + appended.size()))
                        .toArray()));
        List<Assignment> doubtful = isForRawRows ? List.of() : centeringsOfFractions(input);
        int[] checked = doubtful.stream()
                .map(Assignment::name)
                .mapToInt(input::position)
                .toArray();
        all.add(ScanStage.of(
                output,
                wanted -> ColumnNames.union(wanted, checked),
                wanted -> Footprint.NONE,
                (rows, request) -> noted(
                        doubtful.isEmpty() ? rows : new CenteredRowsCheck(rows, doubtful, everyStep()), request)));
        return all;
    }

    /** Returns the formulas that center columns first of all, which is the only expression to learn, unless those hold integers. */
    private List<Assignment> centeringsOfFractions(Schema input) {
        Set<String> written = new HashSet<>();
        List<Assignment> centerings = new ArrayList<>();
        for (Derivation step : steps) {
            if (step.replay() instanceof MutateStep mutate
                    && step.reads().equals(step.writes())
                    && Collections.disjoint(step.reads(), written)) {
                centerings.addAll(mutate.assignments());
            }
            written.addAll(step.writes());
        }
        return centerings.stream()
                .filter(centering -> input.field(centering.name()).type().isFloat()
                        || input.field(centering.name()).type().isDecimal())
                .toList();
    }

    private static StageChain chain(StageChain chain, List<Step> replays, Step last) {
        replays.forEach(step -> chain.add(step.plan(chain.schema())));
        chain.add(last.plan(chain.schema()));
        return chain;
    }

    /** Gives a hidden copy of every column, and then some under their own names. */
    private static Projection withCopies(Schema input, int[] working) {
        UnaryOperator<String> hidden = name -> ColumnNames.unused(input, "(given " + input.findExact(name) + ")");
        Schema schema = Schema.of(Stream.concat(
                        input.fields().stream().map(field -> field.renamed(hidden.apply(field.name()))),
                        Arrays.stream(working).mapToObj(input::field))
                .toList());
        return Projection.of(
                input.isSegmented()
                        ? schema.segmentedBy(
                                input.segmentKeys().stream().map(hidden).toList())
                        : schema,
                IntStream.concat(IntStream.range(0, input.size()), Arrays.stream(working))
                        .toArray());
    }

    private List<Step> replays() {
        List<Step> replays = new ArrayList<>();
        for (Derivation step : steps) {
            Step replay = step.replay();
            if (replay == null) {
                throw new PlanException(Diagnostic.of(
                        "The fit came after " + step.description()
                                + ", which builds on what an earlier step learnt, and which it cannot repeat."
                                + " Fit again with the steps that learn last, or prepare the rows yourself and use ",
                        PREPARED,
                        "."));
            }
            // One stage for many assignments keeps the plan of a wide table small.
            if (replay instanceof MutateStep next
                    && !replays.isEmpty()
                    && replays.get(replays.size() - 1) instanceof MutateStep earlier) {
                replays.set(
                        replays.size() - 1,
                        new MutateStep(Stream.concat(earlier.assignments().stream(), next.assignments().stream())
                                .toList()));
            } else {
                replays.add(replay instanceof Scores scores ? scores.forRawRows() : replay);
            }
        }
        return replays;
    }

    private void requireColumn(String column, Schema input) {
        if (input.find(column) < 0) {
            throw new PlanException(Diagnostic.of(
                            "The fit needs the column " + Messages.quote(column) + " to repeat " + describe()
                                    + ". If the rows have been through all that, use ",
                            PREPARED,
                            ".")
                    .inColumn(column));
        }
    }

    private Dstream noted(Dstream rows, Request request) {
        request.run().notice("The rows are first prepared as those of the fit were: " + describe() + ".");
        return rows;
    }

    /** Rows that have been through only some of the steps must not pass for prepared. */
    private String everyStep() {
        return steps.size() == 1 ? "that step" : "every one of its steps (" + describe() + ")";
    }

    private String describe() {
        return Messages.list(steps.stream().map(Derivation::description).toList());
    }
}

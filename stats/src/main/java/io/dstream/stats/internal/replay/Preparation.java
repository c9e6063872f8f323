package io.dstream.stats.internal.replay;

import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.Type;
import io.dstream.expr.Node;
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
 * <p>New rows are taken as raw unless their pipeline or the user says otherwise, and a {@link RawRowsCheck} refuses those that
 * look prepared.
 *
 * @param ofResponse the steps that rescaled the response, which predictions undo
 * @param isForRawRows whether the user has said that new rows went through none of the steps elsewhere
 */
public record Preparation(List<Derivation> steps, List<Derivation> ofResponse, boolean isForRawRows)
        implements Serializable {
    public static final Preparation NONE = new Preparation(List.of());

    static final Remedy PREPARED = Remedy.of("prepared", "forPreparedRows()");
    static final Remedy RAW = Remedy.of("raw", "forRawRows()");

    Preparation(List<Derivation> steps) {
        this(steps, List.of(), false);
    }

    public Preparation forRawRows() {
        return new Preparation(steps, ofResponse, true);
    }

    public boolean isEmpty() {
        return steps.isEmpty() && ofResponse.isEmpty();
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

    /** Returns this with the steps of a lineage that rescaled a response. Any other formula makes a response of its own. */
    Preparation withResponse(List<Derivation> lineage, String response) {
        Deque<Derivation> rescalings = new ArrayDeque<>();
        String column = response;
        for (int index = lineage.size() - 1; index >= 0; index--) {
            Derivation step = lineage.get(index);
            if (!step.writes().contains(column) || onlyImputes(step)) {
                continue;
            }
            if (step.rescaling() != null) {
                rescalings.addFirst(step);
            } else if (step.replay() instanceof MutateStep mutate
                    && mutate.assignments().get(0).value().node() instanceof Node.Name) {
                column = step.reads().get(0);
            } else {
                break;
            }
        }
        return new Preparation(steps, List.copyOf(rescalings), isForRawRows);
    }

    static boolean onlyImputes(Derivation step) {
        return step.replay() instanceof EncodeStep encoders && encoders.onlyImputes();
    }

    /** Puts predictions on the scale that the response had before its steps. */
    public void restoreScale(double[] predictions, int rows) {
        for (int index = ofResponse.size() - 1; index >= 0; index--) {
            Derivation.Rescaling rescaling =
                    Objects.requireNonNull(ofResponse.get(index).rescaling());
            for (int row = 0; row < rows; row++) {
                predictions[row] = predictions[row] * rescaling.scale() + rescaling.mean();
            }
        }
    }

    /** Returns the steps that a table, which has been planned, has yet to go through. */
    public Preparation remainingFor(Source table) {
        if (isEmpty()) {
            return this;
        }
        List<Derivation> applied =
                Lineage.of(table).stream().filter(Derivation::isLearnt).toList();
        return new Preparation(remaining(steps, applied), remaining(ofResponse, applied), isForRawRows);
    }

    private static List<Derivation> remaining(List<Derivation> steps, List<Derivation> lineage) {
        List<Derivation> applied = new ArrayList<>(lineage);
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
        return List.copyOf(remaining);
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
        List<Step> replays = replays();
        Set<String> inputs = inputs();
        inputs.forEach(column -> requireColumn(column, input));
        List<ReplacedColumn> checked = isForRawRows ? List.of() : replacedColumns(input);
        if (steps.isEmpty() && checked.isEmpty()) {
            return appending.plan(input);
        }
        Projection.Builder result = Projection.from(input);
        appended.forEach(name -> result.add(new Field(name, Type.FLOAT64)));
        Schema output = result.build().schema();
        Set<String> outputs = outputs();
        int[] working = IntStream.range(0, input.size())
                .filter(position -> !outputs.contains(input.names().get(position))
                        || inputs.contains(input.names().get(position)))
                .toArray();
        List<Field> workingFields = ColumnNames.fields(input, working);
        // Planned alone first, so that an error lists no hidden copies among the columns.
        ScanStage unused = chain(new StageChain(Schema.of(workingFields)), replays, appending);

        StageChain all = new StageChain(input);
        all.add(withCopies(input, working));
        int last = chain(all, replays, appending).schema().size() - appended.size();
        all.add(Projection.of(
                output,
                IntStream.concat(IntStream.range(0, input.size()), IntStream.range(last, last + appended.size()))
                        .toArray()));
        all.add(checking(checked, output));
        return all;
    }

    private List<ReplacedColumn> replacedColumns(Schema input) {
        return Stream.concat(
                        ReplacedColumn.of(steps, input, false).stream(),
                        ReplacedColumn.of(ofResponse, input, true).stream())
                .toList();
    }

    private ScanStage checking(List<ReplacedColumn> columns, Schema schema) {
        int[] positions = columns.stream()
                .map(ReplacedColumn::name)
                .mapToInt(schema::position)
                .toArray();
        return ScanStage.of(
                schema, wanted -> ColumnNames.union(wanted, positions), wanted -> Footprint.NONE, (rows, request) -> {
                    if (!steps.isEmpty()) {
                        request.run()
                                .notice("The rows are first prepared as those of the fit were: " + describe() + ".");
                    }
                    return columns.isEmpty() ? rows : new RawRowsCheck(rows, request, columns, everyStep());
                });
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

    /** Rows that have been through only some of the steps must not pass for prepared. */
    private String everyStep() {
        List<String> all = Stream.concat(steps.stream(), ofResponse.stream())
                .map(Derivation::description)
                .distinct()
                .toList();
        return all.size() == 1 ? "that step" : "every one of its steps (" + Messages.list(all) + ")";
    }

    private String describe() {
        return Messages.list(steps.stream().map(Derivation::description).toList());
    }
}

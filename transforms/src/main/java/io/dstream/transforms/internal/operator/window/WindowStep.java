package io.dstream.transforms.internal.operator.window;

import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Substitution;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.FunctionRegistry;
import io.dstream.transforms.internal.function.bind.AggregateFilters;
import io.dstream.transforms.internal.function.bind.Aggregation;
import io.dstream.transforms.internal.function.bind.ExprSearch;
import io.dstream.transforms.internal.function.user.UserCalls;
import io.dstream.transforms.internal.function.window.MovingFrame;
import io.dstream.transforms.internal.function.window.PositionFunction;
import io.dstream.transforms.internal.function.window.WindowFrame;
import io.dstream.transforms.internal.operator.AssigningStep;
import io.dstream.transforms.internal.operator.Assignments;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.MutateStep;
import io.dstream.transforms.internal.operator.StageChain;
import io.dstream.transforms.internal.operator.UserFunctions;
import io.dstream.transforms.internal.operator.aggregate.AggregateStep;
import io.dstream.transforms.internal.operator.aggregate.DividedGroupDetector;
import io.dstream.transforms.internal.operator.aggregate.GroupKeys;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Computes columns in turn, as {@link MutateStep} does, from expressions that may look at the other rows of a group.
 *
 * <p>Each such call becomes a column of the step's own. Calls share one pass unless one needs the result of another.
 */
public record WindowStep(List<Assignment> assignments, List<String> by, WindowFrame extent) implements AssigningStep {
    public WindowStep {
        assignments = Assignments.atLeastOne("window", assignments);
    }

    @Override
    public Step withAssignments(List<Assignment> others) {
        return new WindowStep(others, by, extent);
    }

    @Override
    public List<String> keyColumns(Schema input) {
        List<String> keys = new ArrayList<>(GroupKeys.columns(by, input));
        if (extent instanceof MovingFrame frame && frame.span() != null) {
            keys.add(input.field(frame.span().column()).name());
        }
        return keys;
    }

    @Override
    public boolean assignsInTurn() {
        return true;
    }

    @Override
    public Step using(UserFunctions known) {
        return new WindowStep(known.resolve(assignments), by, extent);
    }

    @Override
    public Stage plan(Schema input) {
        return DividedGroupDetector.watch("window", by, input, new PassPlanner(input).plan());
    }

    @Override
    public Locality locality() {
        return Locality.SEGMENT;
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return assignments.stream().map(Assignment::name).noneMatch(column::equals);
    }

    @Override
    public String describe() {
        return Assignments.describe("window", assignments)
                + ColumnNames.by(by)
                + (extent instanceof MovingFrame
                        ? ", " + extent
                        : extent == WindowFrame.Group.OTHERS ? ", without the current row" : "");
    }

    /** Keeps the parameter of a lambda from being taken for a column once a call is moved out of it. */
    private static void refuseCallsOnElements(Expr expr, Set<String> parameters) {
        if (WindowCalls.isCall(expr) && ExprSearch.anyName(expr, parameters::contains)) {
            throw new PlanException(
                    Messages.quote(expr.toString()) + " looks at other rows, so it cannot take the element of a list.");
        }
        Set<String> inside = Assignments.parametersInside(expr, parameters);
        expr.operands().forEach(operand -> refuseCallsOnElements(operand, inside));
    }

    private final class PassPlanner {
        private final StageChain chain;
        private final int[] keys;

        /** The columns that every call depends on. */
        private final List<String> ordering = new ArrayList<>();

        private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        private final Set<String> own = new HashSet<>();

        // The next pass: the arguments that it computes, its distinct calls, the assignments that follow them, and
        // the names of the last two.
        private final List<Assignment> arguments = new ArrayList<>();
        private final Map<Object, Assignment> calls = new LinkedHashMap<>();
        private final List<Assignment> following = new ArrayList<>();
        private final Set<String> awaited = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

        PassPlanner(Schema input) {
            chain = new StageChain(input);
            keys = ColumnNames.positions(input, by);
            Arrays.stream(keys).forEach(key -> ordering.add(input.names().get(key)));
            if (extent instanceof MovingFrame frame && frame.span() != null) {
                ordering.add(input.field(frame.span().column()).name());
            }
            taken.addAll(input.names());
            assignments.forEach(assignment -> taken.add(assignment.name()));
        }

        ScanStage plan() {
            if (extent == WindowFrame.Group.WHOLE && AggregateStep.needsRowNumbers(assignments, chain.schema())) {
                chain.add(AggregateStep.numberingRows(chain.schema()));
                own.add(Aggregation.ROW_NUMBER.name());
            }
            for (Assignment assignment : assignments) {
                Expr lowered = AggregateFilters.lower(assignment.value(), Expr.call("row_number"));
                refuseCallsOnElements(lowered, Set.of());
                Expr value = Substitution.apply(lowered, part -> WindowCalls.isCall(part) ? resultOf(part) : part);
                following.add(new Assignment(assignment.name(), value));
                awaited.add(assignment.name());
            }
            endPass();
            if (!own.isEmpty()) {
                Schema all = chain.schema();
                chain.keep(IntStream.range(0, all.size())
                        .filter(position -> !own.contains(all.names().get(position))));
            }
            return chain;
        }

        private Expr resultOf(Expr call) {
            if (FunctionRegistry.calledBy(call) instanceof PositionFunction function
                    && (function == PositionFunction.LAG || function == PositionFunction.LEAD)
                    && call.operands().size() == 3) {
                return shiftOrDefault(call, function == PositionFunction.LEAD);
            }
            if (ExprSearch.anyName(call, awaited::contains) || ordering.stream().anyMatch(awaited::contains)) {
                endPass();
            }
            Object key = UserCalls.keyOf(call);
            if (!calls.containsKey(key)) {
                Object[] operands = call.operands().toArray();
                List<Expr> ofRows = WindowCalls.rowArguments(call, chain.schema());
                for (int index = 0; index < ofRows.size(); index++) {
                    operands[index] = columnOf(ofRows.get(index));
                }
                String name = newName(call);
                calls.put(key, new Assignment(name, WindowCalls.withOperands(call, operands)));
                awaited.add(name);
            }
            return Expr.col(Objects.requireNonNull(calls.get(key)).name());
        }

        /** The default stands for a row that is not there, and not for a null. */
        private Expr shiftOrDefault(Expr call, boolean isLead) {
            long distance = WindowCalls.distance(call);
            Expr shifted = resultOf(
                    WindowCalls.withOperands(call, call.operands().subList(0, 2).toArray()));
            Expr hasRow = isLead
                    ? resultOf(Expr.call("lead", true, distance)).isNotNull()
                    : resultOf(Expr.call("row_number")).gt(distance);
            return Expr.when(hasRow, shifted).otherwise(call.operands().get(2));
        }

        private Expr columnOf(Expr value) {
            if (value.node() instanceof Node.Name) {
                return value;
            }
            String name = newName(value);
            arguments.add(new Assignment(name, value));
            return Expr.col(name);
        }

        /** Names a column after what it holds, since messages show it. In full, the quotes would double at each level of nesting. */
        private String newName(Expr value) {
            String name = Messages.shortened(value.toString());
            while (!taken.add(name)) {
                name += "'";
            }
            own.add(name);
            return name;
        }

        private void endPass() {
            chain.mutate(arguments);
            if (!calls.isEmpty()) {
                WindowPasses.addTo(chain, List.copyOf(calls.values()), keys, extent);
            }
            chain.mutate(following);
            arguments.clear();
            calls.clear();
            following.clear();
            awaited.clear();
        }
    }
}

package io.dstream.transforms.internal.plan.rule;

import io.dstream.transforms.internal.operator.row.FilterStep;
import io.dstream.transforms.internal.plan.tree.FilterNode;
import io.dstream.transforms.internal.plan.tree.JoinNode;
import io.dstream.transforms.internal.plan.tree.OutputNode;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.internal.plan.tree.ProjectNode;
import io.dstream.transforms.internal.plan.tree.StepNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Splits the filters that cannot fail at {@code and}, and moves each part as far down as the nodes let it. At a join, each side
 * also gets what an {@code or} says about it alone.
 */
final class PushDownFilters {
    /** No more move at once, so that the time is linear in the number of steps. */
    private static final int MOST_MOVING = 64;

    /** An input of a node, and the conditions that have come down to its output, the earliest first. */
    private record Edge(PlanNode reader, int input, List<Condition> conditions) {}

    private PushDownFilters() {}

    static void apply(OutputNode root) {
        Deque<Edge> edges = new ArrayDeque<>();
        edges.push(new Edge(root, 0, new ArrayList<>()));
        while (!edges.isEmpty()) {
            Edge edge = edges.pop();
            PlanNode node = edge.reader().input(edge.input());
            boolean blocks = node.blocksFilters() || edge.conditions().size() >= MOST_MOVING;
            Condition own = !blocks && node instanceof FilterNode filter && filter.step() instanceof FilterStep step
                    ? Condition.of(step.condition(), node.schema())
                    : null;
            if (own == null) {
                cross(edge, node, blocks, edges);
            } else {
                edge.conditions().add(0, own);
                edge.reader().setInput(edge.input(), node.input());
                edges.push(edge);
            }
        }
    }

    /** Sends on to a node's inputs what can pass it, and puts the rest after it. */
    private static void cross(Edge edge, PlanNode node, boolean blocks, Deque<Edge> edges) {
        List<Edge> below = new ArrayList<>();
        for (int input = 0; input < node.inputCount(); input++) {
            below.add(new Edge(node, input, new ArrayList<>()));
        }
        if (!blocks && node instanceof JoinNode join && dropsPaddedRows(edge.conditions(), join)) {
            join.notePaddedRowsDropped();
        }
        PlanNode top = node;
        for (Condition condition : edge.conditions()) {
            Condition rest = blocks ? condition : sendOn(condition, node, below);
            if (rest != null) {
                top = StepNode.over(top, new FilterStep(rest.spelledFor(node.schema())));
            }
        }
        edge.reader().setInput(edge.input(), top);
        edges.addAll(below);
    }

    /** Tells whether a join is a left one, and some condition after it drops every row that has no match. */
    private static boolean dropsPaddedRows(List<Condition> conditions, JoinNode join) {
        for (Condition condition : conditions) {
            if (join.firstPadded() != PlanNode.NONE && condition.rejectsNullsFrom(join.firstPadded(), join.schema())) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable Condition sendOn(Condition condition, PlanNode node, List<Edge> below) {
        List<Set<String>> settled = new ArrayList<>();
        for (Edge edge : below) {
            Condition part = condition.about(condition.positionsIn(node, edge.input()), node instanceof JoinNode);
            if (part != null) {
                edge.conditions().add(part);
                if (node.settlesFilters(edge.input())) {
                    settled.add(part.positions().keySet());
                }
                if (node instanceof JoinNode join) {
                    join.noteFilter(edge.input());
                }
            }
        }
        Condition rest = condition.without(settled);
        // Computing a column twice pays only if the condition can then go further.
        Condition inlined = rest != null
                        && node instanceof ProjectNode columns
                        && !node.input().blocksFilters()
                ? rest.inlinedBefore(columns)
                : null;
        if (inlined == null) {
            return rest;
        }
        below.get(0).conditions().add(inlined);
        return null;
    }
}

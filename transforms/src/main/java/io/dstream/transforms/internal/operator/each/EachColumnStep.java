package io.dstream.transforms.internal.operator.each;

import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Schema;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Substitution;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.function.bind.ExprSearch;
import io.dstream.transforms.internal.operator.AssigningStep;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.ColumnSelectors;
import io.dstream.transforms.internal.operator.CompoundStep;
import io.dstream.transforms.internal.operator.MutateStep;
import io.dstream.transforms.internal.operator.row.DropStep;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Repeats each assignment of a step that has <code>{}</code> in its names, once for each of some columns. The names are filled in
 * within the tree, so no column's name is ever parsed.
 */
public record EachColumnStep(AssigningStep template, List<String> columns) implements CompoundStep {
    private static final String PLACEHOLDER = "{}";
    private static final Remedy EACH = Remedy.of("each");

    public EachColumnStep {
        columns = ColumnNames.atLeastOne("each", columns);
        for (Assignment assignment : template.assignments()) {
            if (!isRepeated(assignment) && ExprSearch.anyName(assignment.value(), name -> name.contains(PLACEHOLDER))) {
                throw new PlanException("Every column would be assigned to " + Messages.quote(assignment.name())
                        + ". Put {} in that name, as in '{}_max = max({})'.");
            }
        }
        if (template.assignments().stream().noneMatch(EachColumnStep::isRepeated)) {
            throw new PlanException(
                    Diagnostic.of(EACH, " needs {} where the column's name goes, as in '{} = round({}, 1)'."));
        }
    }

    private static boolean isRepeated(Assignment assignment) {
        return assignment.name().contains(PLACEHOLDER);
    }

    @Override
    public List<Step> parts(Schema input) {
        List<String> keys = template.keyColumns(input);
        List<String> picked = pick(input, keys);
        List<Assignment> all = new ArrayList<>();
        List<String> drafts = new ArrayList<>();
        for (Assignment assignment : template.assignments()) {
            List<Assignment> copies = isRepeated(assignment)
                    ? picked.stream().map(column -> fill(assignment, column)).toList()
                    : List.of(assignment);
            all.addAll(template.assignsInTurn() && interfere(copies, keys) ? viaDrafts(copies, input, drafts) : copies);
        }
        Step step = template.withAssignments(all);
        return drafts.isEmpty() ? List.of(step) : List.of(step, new DropStep(drafts));
    }

    /** A key is repeated for only if it is named. */
    private List<String> pick(Schema input, List<String> keys) {
        List<String> named = ColumnNames.exact(
                input,
                ColumnNames.split(input, columns).stream()
                        .filter(item -> !ColumnSelectors.isSelector(input, item))
                        .toList());
        List<String> picked = ColumnNames.exact(input, columns).stream()
                .filter(name -> !keys.contains(name) || named.contains(name))
                .toList();
        if (picked.isEmpty()) {
            throw new PlanException(
                    Diagnostic.of(EACH, " matches only keys, which it leaves out unless they are named."));
        }
        return picked;
    }

    private static Assignment fill(Assignment assignment, String column) {
        refuseCapture(assignment.value(), column);
        Expr value = Substitution.apply(
                assignment.value(),
                part -> part.node() instanceof Node.Name name
                        ? Expr.col(name.name().replace(PLACEHOLDER, column))
                        : part);
        return new Assignment(assignment.name().replace(PLACEHOLDER, column), value);
    }

    private static void refuseCapture(Expr expr, String column) {
        if (expr.node() instanceof Node.Lambda lambda
                && ExprSearch.anyName(
                        expr,
                        name -> name.contains(PLACEHOLDER)
                                && name.replace(PLACEHOLDER, column).equalsIgnoreCase(lambda.parameter()))) {
            throw new PlanException("The parameter of " + Messages.quote(expr.toString())
                    + " would hide the column of that name. Call the parameter something else.");
        }
        expr.operands().forEach(operand -> refuseCapture(operand, column));
    }

    /** Tells whether one of the copies of an assignment would see the result of another. */
    private static boolean interfere(List<Assignment> copies, List<String> keys) {
        Set<String> written = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Assignment copy : copies) {
            if (ExprSearch.anyName(copy.value(), written::contains)
                    || keys.stream().anyMatch(written::contains)) {
                return true;
            }
            written.add(copy.name());
        }
        return false;
    }

    /** Computes all the values under names of their own, which are added to a list, before any gets its true name. */
    private static List<Assignment> viaDrafts(List<Assignment> copies, Schema input, List<String> drafts) {
        List<Assignment> computed = new ArrayList<>();
        List<Assignment> renamed = new ArrayList<>();
        for (Assignment copy : copies) {
            String draft = ColumnNames.unused(input, copy.name() + " (draft " + (drafts.size() + 1) + ")");
            drafts.add(draft);
            computed.add(new Assignment(draft, copy.value()));
            renamed.add(new Assignment(copy.name(), Expr.col(draft)));
        }
        computed.addAll(renamed);
        return computed;
    }

    @Override
    public Locality locality() {
        return template instanceof MutateStep ? Locality.ROW : template.locality();
    }

    @Override
    public boolean keeps(Schema input, String column) {
        return parts(input).get(0).keeps(input, column);
    }

    @Override
    public String describe() {
        return template.describe() + " for each of " + String.join(", ", columns);
    }
}

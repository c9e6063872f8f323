package io.dstream.transforms.internal.plan;

import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.plan.tree.JoinNode;
import io.dstream.transforms.internal.plan.tree.PlanNode;
import io.dstream.transforms.internal.plan.tree.ScanNode;
import io.dstream.transforms.internal.plan.tree.SortNode;
import io.dstream.transforms.internal.plan.tree.StepNode;
import io.dstream.transforms.step.Locality;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a plan as text: a line for each node, in the order in which rows pass, with other tables indented under their step. */
final class PlanPrinter {
    static final String INDENT = "    ";

    private final StringBuilder text = new StringBuilder();
    private final Run run;

    private PlanPrinter(Run run) {
        this.run = run;
    }

    static String print(PlanNode last, Run run) {
        PlanPrinter printer = new PlanPrinter(run);
        Schema result = last.schema();
        printer.printChain(last, Request.allColumns(result), "");
        List<String> columns = result.fields().stream()
                .map(field -> field.name() + " " + field.type())
                .toList();
        return printer.text
                .append("  gives: ")
                .append(Messages.list(columns))
                .append(result.isSegmented() ? "\n  in segments" + segmentKeys(result) : "")
                .append(run.reliesOnGuesses() ? "\n  (undeclared types may change when all of the input is read)" : "")
                .append('\n')
                .toString();
    }

    /** Takes the columns that are read of the last node, or null if its reader decides that only when it is opened. */
    private void printChain(PlanNode last, @Nullable BitSet wanted, String indent) {
        List<PlanNode> chain = last.chain();
        ScanNode scan = (ScanNode) chain.get(0);
        text.append(indent).append(Messages.visible(scan.describe())).append('\n');
        List<Request> requests = wanted == null ? null : Subplan.requests(chain, new Request(run, wanted));
        if (requests != null) {
            List<String> read = requests.get(0).columns().stream()
                    .mapToObj(scan.schema().names()::get)
                    .toList();
            text.append(indent)
                    .append("  reads: ")
                    .append(read.isEmpty() ? "no column" : Messages.list(read))
                    .append('\n');
        }
        for (int at = 1; at < chain.size(); at++) {
            StepNode node = (StepNode) chain.get(at);
            Request request = requests == null ? null : requests.get(at);
            text.append(indent).append(Messages.visible(node.describe()));
            printNotes(node, request == null ? Request.NO_LIMIT : request.limit());
            for (int input = 1; input < node.inputCount(); input++) {
                BitSet ofOther =
                        request != null && node instanceof JoinNode join ? join.needsOfRight(request.columns()) : null;
                printChain(node.input(input), ofOther, indent + INDENT);
            }
        }
    }

    private void printNotes(StepNode node, long limit) {
        Schema input = node.input().schema();
        if (node instanceof SortNode && limit != Request.NO_LIMIT) {
            text.append("  (keeps the first ").append(limit).append(')');
        }
        if (input.isSegmented() && node.step().locality().equals(Locality.SEGMENT)) {
            text.append("  (within each segment").append(segmentKeys(input)).append(')');
        }
        if (input.isSegmented() && !node.schema().isSegmented()) {
            text.append("  (ends the segments)");
        }
        text.append('\n');
    }

    private static String segmentKeys(Schema schema) {
        return schema.segmentKeys().isEmpty() ? "" : " of " + Messages.list(schema.segmentKeys());
    }
}

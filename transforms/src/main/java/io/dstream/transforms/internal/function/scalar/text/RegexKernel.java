package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.RowException;
import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.PredicateExpr;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import java.util.List;

/**
 * {@code matches(text, 'pattern')}: whether a regular expression is found anywhere in the text. This kernel backtracks,
 * and is for the patterns that an {@link AutomatonKernel} cannot take.
 */
public record RegexKernel(BoundedRegex regex) implements Kernel {
    public static BoundExpr bind(CallArguments call) {
        String pattern = call.constantText(1, "pattern", "^[0-9]+$");
        BoundedRegex checked = new BoundedRegex(pattern);
        List<RegexNode.Branch> branches = RegexParser.parse(pattern);
        return branches != null
                ? PredicateExpr.of(new AutomatonKernel(new PositionAutomaton(branches)), call.text(0))
                : CallExpr.of(Type.BOOL, new RegexKernel(checked), call.text(0));
    }

    @Override
    public void run(KernelCall batch) {
        ValueVector text = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            try {
                out[row] = batch.matters(row) && regex.isFoundIn(text.text(row)) ? 1 : 0;
            } catch (BoundedRegex.TooManySteps | StackOverflowError limit) {
                throw failure(batch, row, limit);
            }
        }
    }

    /** Words the failure of a search in the first argument. */
    static RowException failure(KernelCall batch, int row, Throwable limit) {
        String text = batch.argument(0).shown(row);
        // java.util.regex recurses for each repetition of a group.
        return batch.failure(
                row,
                limit instanceof StackOverflowError
                        ? text
                                + " is too long for the pattern. Repeat a class, as in [ab]*, and not a group, as in (a|b)*."
                        : "the pattern backtracks too much on " + text
                                + ". Leave out a leading .*, and repeats of repeats such as (a+)+.");
    }
}

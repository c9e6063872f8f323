package io.dstream.transforms.eval;

import io.dstream.Messages;
import io.dstream.PlanException;
import io.dstream.Type;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** {@code matches(text, 'pattern')}: whether a regular expression is found anywhere in the text. */
record PatternKernel(Matcher matcher) implements Kernel {
    static Term bind(Arguments call) {
        String pattern = call.constantText(1, "pattern", "^[0-9]+$");
        try {
            return Application.of(
                    Type.BOOL, new PatternKernel(Pattern.compile(pattern).matcher("")), call.text(0));
        } catch (PatternSyntaxException malformed) {
            throw new PlanException(Messages.quote(pattern) + " is not a regular expression: "
                    + Messages.quote(malformed.getDescription()) + ". To find plain text, use contains.");
        }
    }

    @Override
    public void run(Batch batch) {
        Values text = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            try {
                out[row] = batch.matters(row) && matcher.reset(text.text(row)).find() ? 1 : 0;
            } catch (StackOverflowError tooDeep) {
                // java.util.regex recurses for each repetition of a group.
                throw batch.failure(
                        row,
                        text.shown(row) + " is too long for the pattern. Repeat a class, as in [ab]*, and not a"
                                + " group, as in (a|b)*.");
            }
        }
    }
}

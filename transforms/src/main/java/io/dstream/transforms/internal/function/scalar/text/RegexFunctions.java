package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.LongColumnBuffer;
import io.dstream.PlanException;
import io.dstream.RowException;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.PredicateExpr;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that look for a constant pattern in text, take its matches out, or replace them. */
public final class RegexFunctions {
    private final JdkRegexSearch general;
    private final @Nullable RegexBacktracker quick;
    private RegexSearch search;

    /** What a function makes of one row, once the search has begun on its text. */
    private interface RowAction {
        void apply(KernelCall batch, int row);
    }

    private RegexFunctions(BoundedRegex regex, @Nullable List<RegexNode.Branch> branches) {
        general = new JdkRegexSearch(regex);
        RegexProgram program = branches == null ? null : RegexProgram.of(branches);
        quick = program == null ? null : new RegexBacktracker(program, general.groupCount());
        search = general;
    }

    private static RegexFunctions of(CallArguments call) {
        String pattern = call.constantText(1, "pattern", "([0-9]+)");
        return new RegexFunctions(new BoundedRegex(pattern), RegexParser.parse(pattern));
    }

    /** Returns {@code matches}, which an automaton decides if it can. */
    public static BoundExpr bindMatches(CallArguments call) {
        String pattern = call.constantText(1, "pattern", "^[0-9]+$");
        BoundedRegex checked = new BoundedRegex(pattern);
        List<RegexNode.Branch> branches = RegexParser.parse(pattern);
        if (branches != null
                && branches.stream().noneMatch(branch -> branch.body().hasAssertion())) {
            RegexProgram program = RegexProgram.of(branches);
            List<byte[]> prefixes = program == null ? List.of() : program.prefixes();
            return PredicateExpr.of(new AutomatonKernel(new PositionAutomaton(branches), prefixes), call.text(0));
        }
        RegexFunctions regex = new RegexFunctions(checked, branches);
        return CallExpr.of(Type.BOOL, regex.forEachRow(regex::test), call.text(0));
    }

    public static BoundExpr bindExtract(CallArguments call) {
        RegexFunctions regex = of(call);
        int group = regex.group(call);
        return CallExpr.of(
                Type.STRING, regex.forEachRow((batch, row) -> regex.extract(group, batch, row)), call.text(0));
    }

    public static BoundExpr bindExtractAll(CallArguments call) {
        RegexFunctions regex = of(call);
        int group = regex.group(call);
        return CallExpr.of(
                Type.listOf(Type.STRING),
                regex.forEachRow((batch, row) -> regex.extractAll(group, batch, row)),
                call.text(0));
    }

    public static BoundExpr bindReplace(CallArguments call) {
        RegexFunctions regex = of(call);
        // SQL needs a 'g' to replace every match.
        boolean onlyFirst =
                call.size() > 3 && call.word(3, "choice", List.of("first", "g")).equals("first");
        if (call.get(2).isConstantText()) {
            String problem = regex.problemOf(((ConstantExpr) call.text(2)).values(), 0);
            if (problem != null) {
                throw new PlanException("In regexp_replace, " + problem);
            }
        }
        return CallExpr.of(
                Type.STRING,
                regex.forEachRow((batch, row) -> regex.replace(onlyFirst, batch, row)),
                call.text(0),
                call.text(2));
    }

    private int group(CallArguments call) {
        long group = call.size() < 3
                ? 0
                : call.integer(2) instanceof ConstantExpr given && !given.isNull()
                        ? given.values().longAt(0)
                        : -1;
        if (group < 0 || group > general.groupCount()) {
            throw new PlanException(
                    "The group of " + call.function() + " must be a constant from 0, the whole match, to "
                            + general.groupCount() + ", the number of groups in the pattern.");
        }
        return (int) group;
    }

    private Kernel forEachRow(RowAction action) {
        return batch -> {
            ValueVector text = batch.argument(0);
            for (int row = 0; row < batch.size(); row++) {
                if (!batch.matters(row)) {
                    batch.result().appendNull();
                    continue;
                }
                try {
                    search = quick != null && quick.takes(text.bytes(), text.start(row), text.end(row))
                            ? quick
                            : general;
                    search.begin(text.bytes(), text.start(row), text.end(row));
                    action.apply(batch, row);
                } catch (BoundedRegex.TooManySteps | StackOverflowError limit) {
                    throw failure(batch, row, limit);
                }
            }
        };
    }

    private static RowException failure(KernelCall batch, int row, Throwable limit) {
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

    private void test(KernelCall batch, int row) {
        ((LongColumnBuffer) batch.result()).append(search.find(batch.argument(0).start(row)) ? 1 : 0);
    }

    private void extract(int group, KernelCall batch, int row) {
        ValueVector text = batch.argument(0);
        if (search.find(text.start(row)) && search.start(group) >= 0) {
            batch.strings().append(text.bytes(), search.start(group), search.end(group));
        } else {
            batch.strings().finishRow(batch.strings().position());
        }
    }

    private void extractAll(int group, KernelCall batch, int row) {
        ValueVector text = batch.argument(0);
        StringColumnBuffer parts = (StringColumnBuffer) batch.lists().elements();
        for (boolean isFound = search.find(text.start(row)); isFound; isFound = findNext(text, row)) {
            if (search.start(group) >= 0) {
                parts.append(text.bytes(), search.start(group), search.end(group));
            } else {
                parts.appendNull();
            }
        }
        batch.lists().finishRow();
    }

    /** After an empty match, the search goes on one character later. */
    private boolean findNext(ValueVector text, int row) {
        int end = search.end(0);
        if (end > search.start(0)) {
            return search.find(end);
        }
        return end < text.end(row) && search.find(end + Utf8Ranges.lengthAt(text.bytes(), end));
    }

    private void replace(boolean onlyFirst, KernelCall batch, int row) {
        ValueVector text = batch.argument(0);
        ValueVector replacement = batch.argument(1);
        String problem = replacement.rowMask() == 0 ? null : problemOf(replacement, row);
        if (problem != null) {
            throw batch.failure(row, problem);
        }
        StringColumnBuffer out = batch.strings();
        int copied = text.start(row);
        int written = 0;
        boolean isFirst = true;
        for (boolean isFound = search.find(copied); isFound; isFound = !onlyFirst && findNext(text, row)) {
            // As in sed and RE2, an empty match right after another does not count.
            if (isFirst || search.end(0) > copied) {
                written = TextFunctions.extend(out, written, text.bytes(), copied, search.start(0));
                written = addReplacement(batch, row, written);
                copied = search.end(0);
                isFirst = false;
            }
        }
        written = TextFunctions.extend(out, written, text.bytes(), copied, text.end(row));
        out.finishRow(out.position() + written);
    }

    private int addReplacement(KernelCall batch, int row, int writtenBefore) {
        StringColumnBuffer out = batch.strings();
        byte[] bytes = batch.argument(1).bytes();
        int end = batch.argument(1).end(row);
        int written = writtenBefore;
        for (int from = batch.argument(1).start(row); from < end; ) {
            int escape = Words.indexOf(bytes, from, end, (byte) '\\');
            boolean isBackslash = escape < end && bytes[escape + 1] == '\\';
            written = TextFunctions.extend(out, written, bytes, from, isBackslash ? escape + 1 : escape);
            int group = escape < end && !isBackslash ? bytes[escape + 1] - '0' : -1;
            if (group >= 0 && search.start(group) >= 0) {
                written = TextFunctions.extend(
                        out, written, batch.argument(0).bytes(), search.start(group), search.end(group));
            }
            from = escape + 2;
        }
        return written;
    }

    /** Returns what is wrong with a replacement, if anything. */
    private @Nullable String problemOf(ValueVector replacement, int row) {
        byte[] bytes = replacement.bytes();
        int end = replacement.end(row);
        for (int at = replacement.start(row); at < end; at++) {
            if (bytes[at] == '\\') {
                byte next = ++at < end ? bytes[at] : 0;
                if (next != '\\' && (!Words.isDigit(next) || next - '0' > general.groupCount())) {
                    return "the replacement " + replacement.shown(row)
                            + " has a backslash that names no group of the pattern."
                            + " Write a backslash itself twice.";
                }
            }
        }
        return null;
    }
}

package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.PredicateExpr;
import io.dstream.transforms.internal.function.expr.SelectionKernel;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;

/**
 * SQL's {@code like}. It reads the pattern as it goes, so each row may have its own. What follows a {@code %} is matched as early
 * as it can be, and only the last {@code %} is ever tried again, so no pattern takes exponential time.
 */
public final class LikeKernel implements SelectionKernel {
    /** No byte equals it. */
    private static final int NO_ESCAPE = 0x100;

    private final int escape;

    private LikeKernel(int escape) {
        this.escape = escape;
    }

    /** Binds the text, the pattern and perhaps the escape character. A pattern like {@code a%} or {@code %a} needs no search. */
    public static BoundExpr bind(CallArguments call, boolean inAnyCase) {
        int escape = call.size() > 2 ? escapeOf(call) : NO_ESCAPE;
        BoundExpr text = inAnyCase ? folded(call.text(0)) : call.text(0);
        BoundExpr pattern = inAnyCase ? folded(call.text(1)) : call.text(1);
        String known = pattern instanceof ConstantExpr constant && !constant.isNull() && escape == NO_ESCAPE
                ? constant.values().text(0)
                : "";
        int percent = known.indexOf('%');
        boolean isEdge = percent >= 0
                && percent == known.lastIndexOf('%')
                && (percent == 0 || percent == known.length() - 1)
                && !known.contains("_");
        return isEdge
                ? TextPredicates.bindEdge(text, ConstantExpr.of(known.replace("%", "")), percent == 0)
                : PredicateExpr.of(new LikeKernel(escape), text, pattern);
    }

    private static int escapeOf(CallArguments call) {
        String given = call.constantText(2, "escape", "!");
        if (!given.matches("[\\p{Punct}&&[^%_]]")) {
            throw new PlanException("The escape of " + call.function() + " must be one ASCII sign other than % and _,"
                    + " such as '!', not " + Messages.quote(given) + ".");
        }
        return given.charAt(0);
    }

    private static BoundExpr folded(BoundExpr text) {
        return CallExpr.infallible(Type.STRING, CaseKernel.folding(), text);
    }

    @Override
    public long test(ValueVector[] arguments, int[] rows, int from, int to) {
        ValueVector text = arguments[0];
        ValueVector pattern = arguments[1];
        long passed = 0;
        for (int index = from; index < to; index++) {
            int row = rows[index];
            boolean matches = matches(
                    text.bytes(),
                    text.start(row),
                    text.end(row),
                    pattern.bytes(),
                    pattern.start(row),
                    pattern.end(row));
            passed |= (matches ? 1L : 0) << (index - from);
        }
        return passed;
    }

    private boolean matches(byte[] text, int start, int end, byte[] pattern, int patternStart, int patternEnd) {
        byte last = patternEnd > patternStart ? pattern[patternEnd - 1] : (byte) '%';
        // The search would come to this cheap test last.
        if (last != '%' && last != '_' && (start == end || text[end - 1] != last)) {
            return false;
        }
        int position = start;
        int next = patternStart;
        // What follows the last %, and the place in the text at which that is being tried.
        int afterPercent = -1;
        int tried = start;
        while (true) {
            if (next == patternEnd) {
                if (position == end || next == afterPercent) {
                    return true;
                }
            } else if (pattern[next] == '%') {
                afterPercent = ++next;
                tried = position;
                continue;
            } else if (pattern[next] == '_') {
                if (position >= end) {
                    return false;
                }
                position += Utf8Ranges.lengthAt(text, position);
                next++;
                continue;
            } else {
                int literal = pattern[next] == escape && next + 1 < patternEnd ? next + 1 : next;
                int length = lengthOfLiteral(pattern, literal, patternEnd);
                if (length > end - position) {
                    return false;
                }
                if (next == afterPercent) {
                    int earliest = literal + length == patternEnd ? end - length : position;
                    tried = Utf8Ranges.indexOf(text, earliest, end, pattern, literal, length);
                    if (tried < 0) {
                        return false;
                    }
                    position = tried;
                }
                if (next == afterPercent || Utf8Ranges.occursAt(text, position, pattern, literal, length)) {
                    position += length;
                    next = literal + length;
                    continue;
                }
            }
            if (afterPercent < 0 || tried >= end) {
                return false;
            }
            tried += Utf8Ranges.lengthAt(text, tried);
            position = tried;
            next = afterPercent;
        }
    }

    /** Returns how many bytes stand for themselves, given that the first does. */
    private int lengthOfLiteral(byte[] pattern, int start, int end) {
        int next = start + 1;
        while (next < end && pattern[next] != '%' && pattern[next] != '_' && pattern[next] != escape) {
            next++;
        }
        return next - start;
    }
}

package io.dstream.transforms.internal.function.scalar.time;

import io.dstream.Type;
import io.dstream.internal.convert.DatePattern;
import io.dstream.internal.convert.ValueParser;
import io.dstream.internal.text.Messages;
import io.dstream.internal.text.TimeParser;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;

/** {@code parse_date} and {@code parse_timestamp}, by the patterns that the CSV reader takes. */
public final class TimeParseKernel implements Kernel {
    private final String spelling;
    private final DatePattern pattern;
    private final boolean orNull;
    private final TimeParser time = new TimeParser();

    private TimeParseKernel(CallArguments call) {
        spelling = call.constantText(1, "pattern", "dd/MM/yyyy");
        pattern = new DatePattern(spelling);
        orNull = call.choosesNull(2);
    }

    public static BoundExpr bindDate(CallArguments call) {
        return CallExpr.of(Type.DATE, new TimeParseKernel(call), call.text(0));
    }

    public static BoundExpr bindTimestamp(CallArguments call) {
        TimeParseKernel kernel = new TimeParseKernel(call);
        return CallExpr.of(kernel.pattern.typeWithClock(), kernel, call.text(0));
    }

    @Override
    public boolean canFail() {
        return !orNull;
    }

    @Override
    public void run(KernelCall batch) {
        ValueVector text = batch.argument(0);
        ValueParser value = new ValueParser(batch.resultType());
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            boolean matters = batch.matters(row);
            int start = Utf8Ranges.trimStart(text.bytes(), text.start(row), text.end(row));
            int end = Utf8Ranges.trimEnd(text.bytes(), start, text.end(row));
            boolean fits = matters && pattern.parse(text.bytes(), start, end, time);
            if (fits && value.take(time)) {
                out[row] = value.longValue();
            } else if (orNull || !matters) {
                batch.setNull(row);
            } else {
                throw batch.failure(
                        row, text.shown(row) + problem(text.text(row).strip(), fits, batch.resultType()));
            }
        }
    }

    private String problem(String text, boolean fits, Type type) {
        if (fits) {
            String start = " has a clock reading, an offset or digits that " + type.withArticle() + " cannot hold. ";
            return start
                    + (TypeRules.isDate(type)
                            ? "Use parse_timestamp, and for its date date(t)."
                            : "Spell out all of it in the pattern: XXX or %z reads an offset, and nine S or %N nanoseconds.");
        }
        String zoneProblem = pattern.zoneProblem(text);
        return " is no date in the pattern " + Messages.quote(spelling) + ". "
                + (zoneProblem != null
                        ? zoneProblem
                        : "Correct the pattern. If the column has several, coalesce a call for each, with the argument"
                                + " 'null' in all but the last.");
    }
}

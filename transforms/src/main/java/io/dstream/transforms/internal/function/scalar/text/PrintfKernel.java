package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.PlanException;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.type.CallArguments;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code printf}: a constant format, whose literal text and conversions take turns. */
public final class PrintfKernel implements Kernel {
    private static final Pattern CONVERSION =
            Pattern.compile("%([-+ 0,]*)([1-9][0-9]{0,2})?(?:\\.([0-9]{1,3}))?(.?)", Pattern.DOTALL);

    /** The text before each conversion, and that after the last. */
    private final byte[][] literals;

    private final PrintfConversion[] conversions;

    private PrintfKernel(List<String> literals, List<PrintfConversion> conversions) {
        this.literals = literals.stream()
                .map(text -> text.getBytes(StandardCharsets.UTF_8))
                .toArray(byte[][]::new);
        this.conversions = conversions.toArray(PrintfConversion[]::new);
    }

    public static BoundExpr bind(CallArguments call) {
        String format = call.constantText(0, "format", "%,.2f");
        List<String> literals = new ArrayList<>();
        List<PrintfConversion> conversions = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        Matcher found = CONVERSION.matcher(format);
        while (found.find()) {
            boolean isPercentSign = found.group().equals("%%");
            found.appendReplacement(literal, isPercentSign ? "%" : "");
            if (!isPercentSign) {
                conversions.add(conversion(found));
                literals.add(literal.toString());
                literal.setLength(0);
            }
        }
        literals.add(found.appendTail(literal).toString());
        if (conversions.size() != call.size() - 1) {
            throw new PlanException("printf needs as many values as " + Messages.quote(format) + " has conversions, "
                    + conversions.size() + ", but has " + (call.size() - 1) + ".");
        }
        BoundExpr[] values = new BoundExpr[conversions.size()];
        Arrays.setAll(values, index -> conversions.get(index).accept(call.get(index + 1)));
        return values.length == 0
                ? ConstantExpr.of(literals.get(0))
                : CallExpr.of(Type.STRING, new PrintfKernel(literals, conversions), values);
    }

    private static PrintfConversion conversion(Matcher found) {
        String letter = found.group(4);
        if (!letter.matches(found.group(3) == null ? "[dxXfes]" : "[fes]")) {
            throw new PlanException(
                    "printf has no conversion " + Messages.quote(found.group())
                            + ". Write one as %05d, %x, %,.2f, %.3e or %-10s, with numbers below 1000, and a percent sign as %%.");
        }
        return new PrintfConversion(
                letter.charAt(0),
                found.group(1),
                found.group(2) == null ? 0 : Integer.parseInt(found.group(2)),
                found.group(3) == null ? -1 : Integer.parseInt(found.group(3)));
    }

    @Override
    public void run(KernelCall batch) {
        StringColumnBuffer out = batch.strings();
        for (int row = 0; row < batch.size(); row++) {
            int written = 0;
            for (int index = batch.matters(row) ? 0 : literals.length; index < literals.length; index++) {
                written = TextFunctions.extend(out, written, literals[index], 0, literals[index].length);
                if (index < conversions.length) {
                    written = conversions[index].print(batch.argument(index), row, out, written);
                }
            }
            out.finishRow(out.position() + written);
        }
    }
}

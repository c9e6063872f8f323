package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.Type;
import io.dstream.internal.text.NumberParser;
import io.dstream.internal.text.Words;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.Utf8Ranges;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Casts;
import io.dstream.transforms.internal.function.type.Operand;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * {@code parse_number}: an amount with the signs of money or of a percentage around it. It knows each thing that it skips,
 * so {@code 5k} and {@code 1,5} are refused rather than read as 5 and 15.
 */
public final class NumberParseKernel implements Kernel {
    private static final int MINUS_SIGN = '\u2212';
    private static final int CODE_LENGTH = 3;

    private final char point;
    private final boolean orNull;
    private final NumberParser digits;
    private final Set<String> currencies = new HashSet<>();

    // What stands around the digits of the latest text.
    private int signs;
    private boolean isNegative;
    private int openBrackets;

    private NumberParseKernel(char point, boolean orNull) {
        this.point = point;
        this.orNull = orNull;
        digits = new NumberParser(point, point == '.' ? "," : ".", " ", "\u00A0", "\u202F", "'", "\u2019");
    }

    public static BoundExpr bind(CallArguments call) {
        List<String> options = new ArrayList<>();
        for (int index = 1; index < call.size(); index++) {
            options.add(call.word(index, "option", List.of(",", ".", "null", "fail")));
        }
        char point = options.contains(",") ? ',' : '.';
        Operand value = call.get(0);
        if (!TypeRules.isNumeric(value.type())) {
            return CallExpr.of(Type.FLOAT64, new NumberParseKernel(point, options.contains("null")), call.text(0));
        }
        if (point == ',' && !value.type().isInteger()) {
            throw Operand.fault(
                    value.describe()
                            + " is a number already, and its point may have stood between thousands. Read it as"
                            + " string.",
                    value);
        }
        // A reader makes numbers of a column in which no value happens to have a sign of money.
        return Casts.exact(call.floats(0), Type.FLOAT64);
    }

    @Override
    public boolean canFail() {
        return !orNull;
    }

    @Override
    public void run(KernelCall batch) {
        ValueVector text = batch.argument(0);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = batch.matters(row) ? parse(text.bytes(), text.start(row), text.end(row)) : Double.NaN;
            if (Double.isNaN(out[row])) {
                boolean isBlank = Utf8Ranges.trimStart(text.bytes(), text.start(row), text.end(row)) == text.end(row);
                if (!orNull && !isBlank && batch.matters(row)) {
                    throw batch.failure(
                            row,
                            text.shown(row) + " is not a number or an amount. "
                                    + (point == '.' ? "For a decimal comma, give parse_number ','. " : "")
                                    + "To make such text null, add the argument 'null'.");
                }
                batch.setNull(row);
            }
        }
    }

    /** Returns NaN for text that is no amount. */
    private double parse(byte[] bytes, int start, int end) {
        int first = start;
        while (first < end && !Words.isDigit(bytes[first])) {
            first++;
        }
        if (first == end) {
            return Double.NaN;
        }
        int last = end;
        while (!Words.isDigit(bytes[last - 1])) {
            last--;
        }
        first -= first > start && bytes[first - 1] == point ? 1 : 0;
        // "5.-" is five francs to some and minus five to others, so that point is left to be refused.
        last += last < end && bytes[last] == point && (last + 1 == end || bytes[last + 1] != '-') ? 1 : 0;
        signs = 0;
        isNegative = false;
        openBrackets = 0;
        if (!readAffix(bytes, start, first, '(')
                || !readAffix(bytes, last, end, ')')
                || signs > 1
                || openBrackets != 0
                || !digits.parse(bytes, first, last)) {
            return Double.NaN;
        }
        double magnitude = digits.toDouble();
        return digits.isLostIn(magnitude) ? Double.NaN : isNegative ? -magnitude : magnitude;
    }

    private boolean readAffix(byte[] bytes, int start, int end, char bracket) {
        for (int at = start; at < end; at += Utf8Ranges.lengthAt(bytes, at)) {
            int symbol = Utf8Ranges.codePointAt(bytes, at, end);
            if (symbol == '-' || symbol == MINUS_SIGN || symbol == '+') {
                signs++;
                isNegative = symbol != '+';
            } else if (symbol == bracket && bracket == '(') {
                signs++;
                isNegative = true;
                openBrackets++;
            } else if (symbol == bracket) {
                openBrackets--;
            } else if (isCapital(symbol)) {
                int from = at;
                while (at + 1 < end && isCapital(bytes[at + 1])) {
                    at++;
                }
                boolean namesDollar = bracket == '(' && at + 1 < end && bytes[at + 1] == '$';
                if (!namesDollar && (at + 1 - from != CODE_LENGTH || !isCurrency(bytes, from))) {
                    return false;
                }
            } else if (symbol != '%' && !isCurrencySign(symbol) && !Utf8Ranges.isSpace(symbol)) {
                return false;
            }
        }
        return true;
    }

    /** Cents would pass for dollars. */
    private static boolean isCurrencySign(int symbol) {
        return Character.getType(symbol) == Character.CURRENCY_SYMBOL && symbol != '¢';
    }

    private static boolean isCapital(int symbol) {
        return symbol >= 'A' && symbol <= 'Z';
    }

    private boolean isCurrency(byte[] bytes, int start) {
        if (currencies.isEmpty()) {
            Currency.getAvailableCurrencies().forEach(currency -> currencies.add(currency.getCurrencyCode()));
        }
        return currencies.contains(new String(bytes, start, CODE_LENGTH, StandardCharsets.US_ASCII));
    }
}

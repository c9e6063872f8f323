package io.dstream.transforms.internal.function.type;

import io.dstream.Column;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Operator;
import io.dstream.internal.text.Doubles;
import io.dstream.internal.union.CommonType;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/** Works out how many digits exact results need, and reads literals as the decimals that they spell. */
public final class DecimalTypes {
    private DecimalTypes() {}

    /** Returns the decimal for the values of two decimals or integers, with some digits to spare. */
    public static Type common(Type one, Type other, int spareDigits) {
        return CommonType.decimal(
                Math.max(CommonType.wholeDigits(one), CommonType.wholeDigits(other)) + spareDigits,
                Math.max(one.scale(), other.scale()));
    }

    /** Returns a literal such as {@code 0.1} or {@code (1 - 0.15)} as a decimal, and any other operand as it is. */
    static Operand exactIfLiteral(Operand operand) {
        BigDecimal value = operand.expr() == null ? null : valueOf(operand.expr());
        if (value == null) {
            return operand;
        }
        BigDecimal bare = value.stripTrailingZeros();
        int scale = Math.max(bare.scale(), 0);
        int wholeDigits = Math.max(bare.precision() - bare.scale(), 0);
        return wholeDigits + scale > Type.MAX_PRECISION
                ? operand
                : operand.with(new ConstantExpr(Column.of(CommonType.decimal(wholeDigits, scale), bare)));
    }

    private static @Nullable BigDecimal valueOf(Expr expr) {
        if (expr.node() instanceof Node.Literal literal) {
            return literal.value() instanceof Number number ? asWritten(number) : null;
        }
        if (!(expr.node() instanceof Node.Chain) && expr.node() != Node.Form.NEGATE) {
            return null;
        }
        BigDecimal result = valueOf(expr.operands().get(0));
        if (!(expr.node() instanceof Node.Chain chain)) {
            return result == null ? null : result.negate();
        }
        for (int index = 0; result != null && index < chain.operators().size(); index++) {
            BigDecimal next = valueOf(expr.operands().get(index + 1));
            result = next == null ? null : combine(result, chain.operators().get(index), next);
        }
        return result;
    }

    /** Java prints a few short floats with needless digits, such as 2e23 as 1.9999999999999998E23. */
    private static BigDecimal asWritten(Number number) {
        BigDecimal printed = new BigDecimal(number.toString());
        BigDecimal rounded = printed.round(new MathContext(Doubles.KEPT_DIGITS));
        return number instanceof Double && rounded.doubleValue() == number.doubleValue() ? rounded : printed;
    }

    private static @Nullable BigDecimal combine(BigDecimal left, Operator operator, BigDecimal right) {
        return left.precision() > 2 * Type.MAX_PRECISION
                ? null
                : switch (operator) {
                    case ADD -> left.add(right);
                    case SUBTRACT -> left.subtract(right);
                    case MULTIPLY -> left.multiply(right);
                    default -> null;
                };
    }
}

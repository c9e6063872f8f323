package io.dstream.transforms.internal.function.type;

import io.dstream.PlanException;
import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.internal.union.CommonType;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.TypeRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The conversions that need no cast. None of them changes a value that comes from a column. */
public final class Coercion {
    private Coercion() {}

    /** Reads a literal in the light of what it stands beside: a null takes its type, and text may spell a time. */
    public static Operand beside(Operand operand, Operand other) {
        Type type = other.type();
        if (!operand.isConstantText() || !TypeRules.isTime(type)) {
            return exactBeside(operand, other).typedAs(type);
        }
        Operand time = asTime(operand, type);
        if (time == null) {
            throw Operand.fault(
                    "The text " + ((ConstantExpr) operand.bound()).values().shown(0) + " stands beside "
                            + other.describe() + ", but is not " + type.withArticle() + ". Write it as " + example(type)
                            + ".",
                    other);
        }
        return time;
    }

    /** Reads a literal number as a decimal if it stands beside one. */
    public static Operand exactBeside(Operand operand, Operand other) {
        return other.type().isDecimal() ? DecimalTypes.exactIfLiteral(operand) : operand;
    }

    /** Returns a constant text as a time that compares with a type, as finely as it needs, or null if it is none. */
    public static @Nullable Operand asTime(Operand text, Type like) {
        Type clock = TypeRules.withClock(like);
        for (Type type : List.of(like, clock.withUnit(TickUnit.MICROS), clock.withUnit(TickUnit.NANOS))) {
            if (Casts.orNull(text.bound(), type) instanceof ConstantExpr time && !time.isNull()) {
                return text.with(time);
            }
        }
        return null;
    }

    private static String example(Type type) {
        return switch (type.kind()) {
            case DATE -> "'2026-01-31'";
            case TIME -> "'10:05:00'";
            case TIMESTAMP -> "'2026-01-31T10:00:00', with no offset";
            case INSTANT -> "'2026-01-31T10:00:00Z', with Z or an offset";
            default -> "'90s', '5m', '2h', '1d' or 'PT1H30M'";
        };
    }

    /** Converts the alternatives of a {@code case} or the like to one type. A value that it cannot hold fails. */
    public static List<BoundExpr> toCommonType(String user, List<Operand> operands) {
        Operand leader = operands.stream()
                .filter(operand -> operand.type().isDecimal())
                .findFirst()
                .or(() -> operands.stream()
                        .filter(operand -> !operand.isUntyped()
                                && !operand.isConstantText()
                                && !operand.isEmptyList()
                                && !operand.isEmptyColumn())
                        .findFirst())
                .or(() -> operands.stream()
                        .filter(operand -> !operand.isUntyped())
                        .findFirst())
                .orElse(operands.get(0));
        List<BoundExpr> parts = new ArrayList<>();
        for (Operand operand : operands) {
            Operand read = beside(operand, leader);
            if (!TypeRules.areComparable(leader.type(), read.type())) {
                throw mismatch(user + " cannot mix " + leader.describe() + " with " + read.describe(), leader, read);
            }
            parts.add(read.bound());
        }
        Type common = commonType(parts);
        return parts.stream().map(bound -> Casts.exact(bound, common)).toList();
    }

    private static Type commonType(List<BoundExpr> parts) {
        List<Type> types = parts.stream().map(BoundExpr::type).distinct().toList();
        if (types.size() == 1) {
            return types.get(0);
        }
        if (!types.stream().allMatch(Type::isNumber)) {
            return types.stream().reduce(types.get(0), (all, next) -> Objects.requireNonNull(CommonType.of(all, next)));
        }
        if (types.stream().anyMatch(Type::isFloat)) {
            return Type.FLOAT64;
        }
        boolean unsigned = types.contains(Type.UINT64) && parts.stream().allMatch(Coercion::isNeverNegative);
        return unsigned ? Type.UINT64 : Type.INT64;
    }

    private static boolean isNeverNegative(BoundExpr integer) {
        return TypeRules.isUint64(integer.type())
                || !integer.type().holds(-1)
                || (integer instanceof ConstantExpr constant
                        && constant.values().longAt(0) >= 0);
    }

    /** Returns the fault of two operands that do not go together. */
    public static PlanException mismatch(String problem, Operand left, Operand right) {
        String advice = "Convert one with cast(x as TYPE).";
        if (TypeRules.needZone(left.type(), right.type())) {
            advice = TypeRules.NO_ZONE;
        } else if (TypeRules.isBinary(left.type()) || TypeRules.isBinary(right.type())) {
            advice = "Write bytes as from_hex('00ff'), or take those of text with cast(x as binary).";
        } else if (left.isConstantText() || right.isConstantText()) {
            advice = "Write a number or a bool without quotes, or convert the other with cast(x as string).";
        }
        return Operand.fault(problem + ". " + advice, left, right);
    }
}

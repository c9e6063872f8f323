package io.dstream.transforms.internal.function.aggregate;

import io.dstream.LongColumnBuffer;
import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.EvalScope;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.BuiltInFunction;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Casts;
import io.dstream.transforms.internal.function.type.Operand;
import io.dstream.transforms.internal.function.type.Signature;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The aggregates, and the accumulator that each needs for each type. A new one is an {@link Accumulator} and a constant
 * and its case here, from which {@code aggregate}, {@code window}, the help and the manual all learn of it.
 */
@SuppressWarnings("ImmutableEnumChecker") // A record of strings.
public enum AggregateFunction implements BuiltInFunction {
    COUNT("count([x])", "the number of rows, or of values that are not null"),
    COUNT_DISTINCT("count_distinct(x)", "the exact number of different values"),
    SUM(
            "sum(x)",
            "the sum of numbers, bools or durations; integers fail only if the total overflows, and floats"
                    + " give infinity once a running total does"),
    MEAN("mean(x)", "the mean of numbers or bools as a float64, or of times as a time; dates give a timestamp"),
    MIN("min(x)", "the least or greatest value of any type; NaN is the greatest"),
    MAX("max(x)", MIN.signature.help()),
    ARG_MIN("arg_min(x, y)", "`x` from the first row with the least or greatest `y`"),
    ARG_MAX("arg_max(x, y)", ARG_MIN.signature.help()),
    MODE("mode(x)", "the most common value; in a tie, the first to appear"),
    VAR("var(x)", "the sample variance of numbers or bools, which divides by n - 1; null for one value"),
    SD("sd(x)", "the sample standard deviation; times give a duration"),
    MEDIAN(
            "median(x)",
            "the exact quantile of numbers, bools or times, interpolated linearly between the two nearest values"),
    QUANTILE("quantile(x, share)", MEDIAN.signature.help()),
    CORR("corr(x, y)", "Pearson's correlation of numbers, bools or times"),
    COV("cov(x, y)", "the sample covariance of numbers or bools"),
    FIRST("first(x)", "the value in the first or last row, even if it is null"),
    LAST("last(x)", FIRST.signature.help()),
    LIST("list(x[, condition])", "a list of the values in order, which must fit in memory"),
    STRING_AGG("string_agg(x[, separator])", "the values joined as text, by default with commas");

    private final Signature signature;

    AggregateFunction(String usage, String help) {
        this.signature = new Signature(Signature.Family.AGGREGATES, usage, help);
    }

    @Override
    public Signature signature() {
        return signature;
    }

    /** Tells whether the type of the result depends on that of the first argument. */
    public boolean followsArgument() {
        return !isCount();
    }

    /** Tells whether it counts, and so gives 0 for no rows. */
    public boolean isCount() {
        return this == COUNT || this == COUNT_DISTINCT;
    }

    /** Checks the arguments of a call, and returns what computes it. */
    public BoundAggregate bind(List<Operand> operands) {
        CallArguments call = CallArguments.of(signature, operands);
        return switch (this) {
            case COUNT -> count(call);
            case COUNT_DISTINCT -> countDistinct(call);
            case SUM -> sum(call);
            case MEAN -> mean(call);
            case MIN -> extreme(call, -1);
            case MAX -> extreme(call, 1);
            case ARG_MIN -> ofBestRow(call, -1);
            case ARG_MAX -> ofBestRow(call, 1);
            case MODE -> ofAnyType(call, type -> new ModeAccumulator(type, null));
            case VAR -> variance(call);
            case SD -> deviation(call);
            case MEDIAN -> quantile(call, 0.5);
            case QUANTILE -> quantile(call, share(call));
            case CORR -> ofPairs(call, TypeRules::isQuantity, "a number, a bool or a time", false);
            case COV -> ofPairs(call, TypeRules::isNumeric, "a number or a bool", true);
            case FIRST -> ofAnyType(call, FirstAccumulator::new);
            case LAST -> last(call);
            case LIST -> listing(call);
            case STRING_AGG -> joining(call);
        };
    }

    /** Returns its result over two sets of rows, given that over each, or null if those do not settle it. */
    public @Nullable Expr combine(Expr one, Expr other) {
        return switch (this) {
            case COUNT, SUM -> one.plus(other);
            case MIN -> Expr.when(other.lt(one), other).otherwise(one);
            case MAX -> Expr.when(other.gt(one), other).otherwise(one);
            default -> null;
        };
    }

    private static BoundAggregate ofAnyType(CallArguments call, Function<Type, Accumulator> accumulator) {
        return new BoundAggregate(
                call.get(0).bound(), accumulator.apply(call.get(0).type()));
    }

    private static BoundAggregate last(CallArguments call) {
        return ofAnyType(call, type -> new LastAccumulator(type, null));
    }

    private static BoundAggregate extreme(CallArguments call, int direction) {
        Operand x = call.get(0).ordered();
        return new BoundAggregate(x.bound(), new MinMaxAccumulator(x.type(), direction, null));
    }

    private static BoundAggregate ofBestRow(CallArguments call, int direction) {
        Operand x = call.get(0);
        Operand y = call.get(1).ordered();
        return new BoundAggregate(
                List.of(x.bound(), y.bound()), new ArgMinMaxAccumulator(x.type(), y.type(), direction, null));
    }

    private static BoundAggregate listing(CallArguments call) {
        BoundExpr x = call.get(0).bound();
        return new BoundAggregate(
                call.size() > 1 ? List.of(x, call.get(1).bool(call.function())) : List.of(x),
                new ListAccumulator(x.type(), null));
    }

    private static BoundAggregate joining(CallArguments call) {
        String separator = call.size() > 1 ? call.constantText(1, "separator", ", ") : ",";
        return new BoundAggregate(
                Casts.bind(call.get(0), Type.STRING, false),
                new StringAggAccumulator(separator.getBytes(StandardCharsets.UTF_8), null));
    }

    private static BoundAggregate count(CallArguments call) {
        return new BoundAggregate(call.size() == 0 ? new Blank() : call.get(0).bound(), new CountAccumulator());
    }

    private static BoundAggregate countDistinct(CallArguments call) {
        return new BoundAggregate(call.get(0).bound(), new CountDistinctAccumulator());
    }

    private static BoundAggregate sum(CallArguments call) {
        BoundExpr x = numberOr(TypeRules::isDuration, "a number, a bool or a duration", call);
        return summing(x, TypeRules.ofSum(x.type()), false);
    }

    private static BoundAggregate mean(CallArguments call) {
        BoundExpr x = numberOrTime(call);
        return summing(x, x.type().hasUnit() ? x.type() : Type.FLOAT64, true);
    }

    private static BoundAggregate summing(BoundExpr x, Type result, boolean isMean) {
        if (x.type().isHeldAsBytes()) {
            return new BoundAggregate(x, new DecimalSumAccumulator(x.type(), result));
        }
        return new BoundAggregate(
                x,
                x.type().isFloat()
                        ? new FloatSumAccumulator(isMean)
                        : new IntegerSumAccumulator(x.type(), result, isMean));
    }

    private static BoundAggregate variance(CallArguments call) {
        BoundExpr x = numberOr(type -> false, "a number or a bool", call);
        return new BoundAggregate(x, new VarianceAccumulator(x.type(), false));
    }

    private static BoundAggregate deviation(CallArguments call) {
        BoundExpr x = numberOrTime(call);
        return new BoundAggregate(x, new VarianceAccumulator(x.type(), true));
    }

    private static BoundAggregate quantile(CallArguments call, double share) {
        BoundExpr x = floatIfDecimal(numberOrTime(call));
        return new BoundAggregate(x, new QuantileAccumulator(x.type(), share, null));
    }

    private static double share(CallArguments call) {
        double share = call.floats(1) instanceof ConstantExpr constant && !constant.isNull()
                ? constant.values().column().asDoubles().get(0)
                : Double.NaN;
        if (!(share >= 0 && share <= 1)) {
            throw new PlanException(
                    "The share of quantile must be a fixed number from 0 to 1, as in quantile(x, 0.9).");
        }
        return share;
    }

    private static BoundAggregate ofPairs(
            CallArguments call, Predicate<Type> accepted, String needed, boolean isCovariance) {
        List<BoundExpr> both = call.operands().stream()
                .map(operand -> operand.typedAs(Type.INT64)
                        .require(type -> accepted.test(type) || type.equals(Type.BOOL), call.function(), needed))
                .map(AggregateFunction::floatIfDecimal)
                .toList();
        return new BoundAggregate(
                both, new CorrelationAccumulator(both.get(0).type(), both.get(1).type(), isCovariance));
    }

    private static BoundExpr floatIfDecimal(BoundExpr x) {
        return x.type().isDecimal() ? Casts.toFloat(x) : x;
    }

    /** Takes dates as timestamps, since their mean need not be a whole day. */
    private static BoundExpr numberOrTime(CallArguments call) {
        BoundExpr x = numberOr(TypeRules::isTime, "a number, a bool or a time", call);
        return Casts.exact(x, TypeRules.withClock(x.type()));
    }

    private static BoundExpr numberOr(Predicate<Type> alsoAccepted, String needed, CallArguments call) {
        return call.get(0)
                .typedAs(Type.INT64)
                .require(
                        type -> TypeRules.isNumeric(type) || type.equals(Type.BOOL) || alsoAccepted.test(type),
                        call.function(),
                        needed);
    }

    /** What {@code count()} counts: a column with no nulls, whose values are not even written. */
    private record Blank() implements BoundExpr {
        @Override
        public Type type() {
            return Type.INT64;
        }

        @Override
        public boolean canFail() {
            return false;
        }

        @Override
        public ValueVector evaluate(EvalScope scope) {
            LongColumnBuffer buffer = (LongColumnBuffer) scope.take(Type.INT64);
            buffer.resize(scope.size());
            return ValueVector.in(buffer);
        }
    }
}

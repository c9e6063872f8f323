package io.dstream.transforms.internal.function.aggregate;

import io.dstream.LongColumnBuffer;
import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.EvalScope;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Casts;
import io.dstream.transforms.internal.function.type.Operand;
import io.dstream.transforms.internal.function.type.Signature;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The aggregates, and the accumulator that each needs for each type. */
public final class AggregateFunctions {
    private static final Map<String, Signature<BoundAggregate>> ALL = Signature.byName(Stream.of(
            new Signature<>("count([x])", AggregateFunctions::count),
            new Signature<>("sum(x)", AggregateFunctions::sum),
            new Signature<>("mean(x)", AggregateFunctions::mean),
            new Signature<>("var(x)", AggregateFunctions::variance),
            new Signature<>("sd(x)", AggregateFunctions::deviation),
            new Signature<>("median(x)", call -> quantile(call, 0.5)),
            new Signature<>("quantile(x, share)", call -> quantile(call, share(call))),
            new Signature<>("corr(x, y)", AggregateFunctions::correlation),
            new Signature<>(
                    "min(x)", call -> extreme(call, type -> SpillingValueAccumulator.of(type, MinMaxAccumulator::min))),
            new Signature<>(
                    "max(x)", call -> extreme(call, type -> SpillingValueAccumulator.of(type, MinMaxAccumulator::max))),
            ofAnyType("count_distinct(x)", CountDistinctAccumulator::new),
            ofAnyType("first(x)", FirstAccumulator::new),
            ofAnyType("last(x)", type -> SpillingValueAccumulator.of(type, LastAccumulator::new)),
            ofAnyType("list(x)", ListAccumulator::new)));

    private AggregateFunctions() {}

    public static @Nullable Signature<BoundAggregate> find(String name) {
        return ALL.get(name);
    }

    public static Set<String> names() {
        return ALL.keySet();
    }

    private static Signature<BoundAggregate> ofAnyType(String usage, Function<Type, Accumulator> accumulator) {
        return new Signature<>(
                usage,
                call -> new BoundAggregate(
                        call.get(0).term(), accumulator.apply(call.get(0).type())));
    }

    private static BoundAggregate extreme(CallArguments call, Function<Type, Accumulator> accumulator) {
        Operand x = call.get(0).ordered();
        return new BoundAggregate(x.term(), accumulator.apply(x.type()));
    }

    private static BoundAggregate count(CallArguments call) {
        return new BoundAggregate(call.size() == 0 ? new Blank() : call.get(0).term(), new CountAccumulator());
    }

    private static BoundAggregate sum(CallArguments call) {
        BoundExpr x = numberOr(TypeRules::isDuration, "a number, a bool or a duration", call);
        Type type = x.type();
        if (type.isDecimal()) {
            return new BoundAggregate(x, new DecimalSumAccumulator(type, false));
        }
        if (type.isFloat()) {
            return new BoundAggregate(x, FloatSumAccumulator.total());
        }
        return new BoundAggregate(
                x, IntegerSumAccumulator.total(type.hasUnit() || TypeRules.isUint64(type) ? type : Type.INT64));
    }

    private static BoundAggregate mean(CallArguments call) {
        BoundExpr x = numberOrTime(call);
        Type type = x.type();
        if (type.isDecimal()) {
            return new BoundAggregate(x, new DecimalSumAccumulator(type, true));
        }
        return new BoundAggregate(
                x,
                type.isFloat()
                        ? FloatSumAccumulator.mean()
                        : IntegerSumAccumulator.mean(type.hasUnit() ? type : Type.FLOAT64));
    }

    private static BoundAggregate variance(CallArguments call) {
        BoundExpr x = numberOr(type -> false, "a number or a bool", call);
        return new BoundAggregate(x, VarianceAccumulator.variance(x.type()));
    }

    private static BoundAggregate deviation(CallArguments call) {
        BoundExpr x = numberOrTime(call);
        Type type = x.type();
        return new BoundAggregate(x, VarianceAccumulator.deviation(type));
    }

    private static BoundAggregate quantile(CallArguments call, double share) {
        BoundExpr x = floatIfDecimal(numberOrTime(call));
        return new BoundAggregate(x, new QuantileAccumulator(x.type(), share));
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

    private static BoundAggregate correlation(CallArguments call) {
        List<BoundExpr> both = call.operands().stream()
                .map(operand -> operand.typedAs(Type.INT64)
                        .require(
                                type -> TypeRules.isQuantity(type) || type.equals(Type.BOOL),
                                "corr",
                                "a number, a bool or a time"))
                .map(AggregateFunctions::floatIfDecimal)
                .toList();
        return new BoundAggregate(both, new CorrelationAccumulator());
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
                .require(alsoAccepted.or(TypeRules::isNumeric).or(Type.BOOL::equals), call.function(), needed);
    }

    /** What {@code count()} counts: a column with no nulls, whose values are not even written. */
    private record Blank() implements BoundExpr {
        @Override
        public Type type() {
            return Type.INT64;
        }

        @Override
        public ValueVector evaluate(EvalScope scope) {
            LongColumnBuffer buffer = (LongColumnBuffer) scope.take(Type.INT64);
            buffer.resize(scope.size());
            return ValueVector.in(buffer);
        }
    }
}

package io.dstream.transforms.eval;

import io.dstream.LongColumnBuffer;
import io.dstream.PlanException;
import io.dstream.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The aggregates, and the accumulator that each needs for each type. */
final class AggregateFunctions {
    private static final Map<String, Signature<Measure>> ALL = Signature.byName(Stream.of(
            new Signature<>("count([x])", AggregateFunctions::count),
            new Signature<>("sum(x)", AggregateFunctions::sum),
            new Signature<>("mean(x)", AggregateFunctions::mean),
            new Signature<>("var(x)", AggregateFunctions::variance),
            new Signature<>("sd(x)", AggregateFunctions::deviation),
            new Signature<>("median(x)", call -> quantile(call, 0.5)),
            new Signature<>("quantile(x, share)", call -> quantile(call, share(call))),
            new Signature<>("corr(x, y)", AggregateFunctions::correlation),
            new Signature<>("min(x)", call -> extreme(call, type -> SpillingPick.of(type, Extreme::min))),
            new Signature<>("max(x)", call -> extreme(call, type -> SpillingPick.of(type, Extreme::max))),
            ofAnyType("count_distinct(x)", DistinctCounter::new),
            ofAnyType("first(x)", First::new),
            ofAnyType("last(x)", type -> SpillingPick.of(type, Last::new)),
            ofAnyType("list(x)", Lister::new)));

    private AggregateFunctions() {}

    static @Nullable Signature<Measure> find(String name) {
        return ALL.get(name);
    }

    static Set<String> names() {
        return ALL.keySet();
    }

    private static Signature<Measure> ofAnyType(String usage, Function<Type, Accumulator> accumulator) {
        return new Signature<>(
                usage,
                call -> new Measure(
                        call.get(0).term(), accumulator.apply(call.get(0).type())));
    }

    private static Measure extreme(Arguments call, Function<Type, Accumulator> accumulator) {
        Operand x = call.get(0).ordered();
        return new Measure(x.term(), accumulator.apply(x.type()));
    }

    private static Measure count(Arguments call) {
        return new Measure(call.size() == 0 ? new Blank() : call.get(0).term(), new Counter());
    }

    private static Measure sum(Arguments call) {
        Term x = numberOr(Types::isDuration, "a number, a bool or a duration", call);
        Type type = x.type();
        if (type.isDecimal()) {
            return new Measure(x, new DecimalSum(type, false));
        }
        if (type.isFloat()) {
            return new Measure(x, FloatSum.total());
        }
        return new Measure(x, IntegerSum.total(type.hasUnit() || Types.isUint64(type) ? type : Type.INT64));
    }

    private static Measure mean(Arguments call) {
        Term x = numberOrTime(call);
        Type type = x.type();
        if (type.isDecimal()) {
            return new Measure(x, new DecimalSum(type, true));
        }
        return new Measure(x, type.isFloat() ? FloatSum.mean() : IntegerSum.mean(type.hasUnit() ? type : Type.FLOAT64));
    }

    private static Measure variance(Arguments call) {
        Term x = numberOr(type -> false, "a number or a bool", call);
        return new Measure(x, Spread.variance(x.type()));
    }

    private static Measure deviation(Arguments call) {
        Term x = numberOrTime(call);
        Type type = x.type();
        return new Measure(x, Spread.deviation(type));
    }

    private static Measure quantile(Arguments call, double share) {
        Term x = floatIfDecimal(numberOrTime(call));
        return new Measure(x, new Quantile(x.type(), share));
    }

    private static double share(Arguments call) {
        double share = call.floats(1) instanceof Constant constant && !constant.isNull()
                ? constant.values().column().asDoubles().get(0)
                : Double.NaN;
        if (!(share >= 0 && share <= 1)) {
            throw new PlanException(
                    "The share of quantile must be a fixed number from 0 to 1, as in quantile(x, 0.9).");
        }
        return share;
    }

    private static Measure correlation(Arguments call) {
        List<Term> both = call.operands().stream()
                .map(operand -> operand.typedAs(Type.INT64)
                        .require(
                                type -> Types.isQuantity(type) || type.equals(Type.BOOL),
                                "corr",
                                "a number, a bool or a time"))
                .map(AggregateFunctions::floatIfDecimal)
                .toList();
        return new Measure(both, new Correlation());
    }

    private static Term floatIfDecimal(Term x) {
        return x.type().isDecimal() ? Casts.toFloat(x) : x;
    }

    /** Takes dates as timestamps, since their mean need not be a whole day. */
    private static Term numberOrTime(Arguments call) {
        Term x = numberOr(Types::isTime, "a number, a bool or a time", call);
        return Casts.exact(x, Types.withClock(x.type()));
    }

    private static Term numberOr(Predicate<Type> alsoAccepted, String needed, Arguments call) {
        return call.get(0)
                .typedAs(Type.INT64)
                .require(alsoAccepted.or(Types::isNumeric).or(Type.BOOL::equals), call.function(), needed);
    }

    /** What {@code count()} counts: a column with no nulls, whose values are not even written. */
    private record Blank() implements Term {
        @Override
        public Type type() {
            return Type.INT64;
        }

        @Override
        public Values evaluate(Scope scope) {
            LongColumnBuffer buffer = (LongColumnBuffer) scope.take(Type.INT64);
            buffer.resize(scope.size());
            return Values.in(buffer);
        }
    }
}

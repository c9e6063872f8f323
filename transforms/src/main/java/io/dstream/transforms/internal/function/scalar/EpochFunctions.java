package io.dstream.transforms.internal.function.scalar;

import io.dstream.TickUnit;
import io.dstream.Type;
import io.dstream.expr.Operator;
import io.dstream.internal.text.Doubles;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Casts;
import java.util.List;

/** {@code epoch}, {@code from_epoch} and {@code seconds}: between times and plain numbers. */
public final class EpochFunctions {
    private static final List<String> UNITS = List.of("s", "ms", "us", "ns");
    private static final long[] UNITS_PER_SECOND = {1, 1_000, 1_000_000, 1_000_000_000};

    private EpochFunctions() {}

    public static BoundExpr bindSeconds(CallArguments call) {
        BoundExpr length = call.time(
                0,
                Type.DURATION,
                type -> TypeRules.isDuration(type) || TypeRules.isTimeOfDay(type),
                "a duration or a time");
        return CallExpr.infallible(Type.FLOAT64, EpochFunctions::seconds, length);
    }

    public static BoundExpr bindEpoch(CallArguments call) {
        BoundExpr given = call.time(0, Type.INSTANT, TypeRules::isMoment, "an instant, a timestamp or a date");
        BoundExpr moment = Casts.exact(given, TypeRules.withClock(given.type()));
        if (call.size() == 1) {
            return CallExpr.infallible(Type.FLOAT64, EpochFunctions::seconds, moment);
        }
        long units = unitsPerSecond(call);
        long ticks = moment.type().unit().perSecond();
        return units > ticks
                ? CallExpr.of(Type.INT64, batch -> scale(units / ticks, batch), moment)
                : Arithmetic.integers(Operator.FLOOR_DIVIDE, Type.INT64, moment, ConstantExpr.of(ticks / units));
    }

    public static BoundExpr bindFromEpoch(CallArguments call) {
        long units = call.size() > 1 ? unitsPerSecond(call) : 1;
        Type type = Type.INSTANT.withUnit(units > TickUnit.MICROS.perSecond() ? TickUnit.NANOS : TickUnit.MICROS);
        long ticksPerUnit = type.unit().perSecond() / units;
        return call.number(0).type().isFloat()
                ? CallExpr.of(type, batch -> scaleFloats(ticksPerUnit, batch), call.number(0))
                : CallExpr.of(type, batch -> scale(ticksPerUnit, batch), call.integer(0));
    }

    private static long unitsPerSecond(CallArguments call) {
        return UNITS_PER_SECOND[UNITS.indexOf(call.word(1, "unit", UNITS))];
    }

    private static void seconds(KernelCall batch) {
        ValueVector times = batch.argument(0);
        TickUnit unit = times.type().unit();
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            long ticks = times.longAt(row);
            // A larger count would be rounded before the division, and then even whole seconds could be off.
            out[row] = ticks > -Doubles.LARGEST_SAFE && ticks < Doubles.LARGEST_SAFE
                    ? (double) ticks / (double) unit.perSecond()
                    : (double) unit.seconds(ticks) + unit.nanos(ticks) / 1e9;
        }
    }

    private static void scale(long factor, KernelCall batch) {
        ValueVector counts = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = counts.longAt(row) * factor;
            if (Math.multiplyHigh(counts.longAt(row), factor) != out[row] >> 63) {
                batch.outOfRange(row);
            }
        }
    }

    /** Scales the whole part as an integer, since the product of floats would lose the last digits. */
    private static void scaleFloats(long factor, KernelCall batch) {
        ValueVector counts = batch.argument(0);
        double limit = (double) (Long.MAX_VALUE / factor - 1);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            double count = counts.doubleAt(row);
            double whole = Math.floor(count);
            out[row] = ((long) whole) * factor + Math.round((count - whole) * (double) factor);
            if (Double.isNaN(count) || Math.abs(count) >= limit) {
                batch.outOfRange(row);
            }
        }
    }
}

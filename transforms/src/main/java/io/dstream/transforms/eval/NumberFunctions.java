package io.dstream.transforms.eval;

import io.dstream.Type;
import java.math.RoundingMode;
import java.util.List;

/** The functions of numbers. Each has a loop of its own, since a shared one would make a call for every row. */
final class NumberFunctions {
    static final List<Signature<Term>> ALL = List.of(
            new Signature<>("abs(x)", NumberFunctions::abs),
            new Signature<>("round(x[, digits])", Rounding::bind),
            new Signature<>("floor(x)", call -> whole(call, NumberFunctions::floor, RoundingMode.FLOOR)),
            new Signature<>("ceil(x)", call -> whole(call, NumberFunctions::ceil, RoundingMode.CEILING)),
            new Signature<>("sqrt(x)", call -> real(call, NumberFunctions::sqrt)),
            new Signature<>("exp(x)", call -> real(call, NumberFunctions::exp)),
            new Signature<>("log(x)", call -> real(call, NumberFunctions::log)),
            new Signature<>("log10(x)", call -> real(call, NumberFunctions::log10)),
            new Signature<>(
                    "pow(x, y)",
                    call -> Application.of(Type.FLOAT64, NumberFunctions::pow, call.floats(0), call.floats(1))),
            new Signature<>("is_nan(x)", call -> Application.of(Type.BOOL, NumberFunctions::isNaN, call.floats(0))),
            new Signature<>(
                    "hash(x)",
                    call -> Application.of(
                            Type.UINT64, Hashing::hash, call.get(0).term())));

    private NumberFunctions() {}

    private static Term real(Arguments call, Kernel kernel) {
        return Application.of(Type.FLOAT64, kernel, call.floats(0));
    }

    private static Term whole(Arguments call, Kernel kernel, RoundingMode mode) {
        Term x = call.get(0).numeric(call.function());
        if (x.type().isDecimal()) {
            return DecimalFunctions.round(x, Constant.of(0L), mode);
        }
        return x.type().isInteger() ? x : real(call, kernel);
    }

    private static Term abs(Arguments call) {
        Term x = Arithmetic.signed(call.get(0), call.function());
        if (x.type().isDecimal()) {
            return DecimalFunctions.changeSign(x, true);
        }
        if (x.type().isFloat()) {
            return real(call, NumberFunctions::absOfFloats);
        }
        Type result = x.type().hasUnit() ? x.type() : Type.INT64;
        return Types.isUint64(x.type()) ? x : Application.of(result, NumberFunctions::absOfLongs, x);
    }

    private static void absOfLongs(Batch batch) {
        Values x = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.abs(x.longAt(row));
            if (out[row] < 0 && batch.matters(row)) {
                throw batch.failure(
                        row, "abs(" + x.shown(row) + ") overflows " + batch.resultType() + ". Filter it out first.");
            }
        }
    }

    private static void absOfFloats(Batch batch) {
        Values x = batch.argument(0);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.abs(x.doubleAt(row));
        }
    }

    private static void floor(Batch batch) {
        Values x = batch.argument(0);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.floor(x.doubleAt(row));
        }
    }

    private static void ceil(Batch batch) {
        Values x = batch.argument(0);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.ceil(x.doubleAt(row));
        }
    }

    private static void sqrt(Batch batch) {
        Values x = batch.argument(0);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.sqrt(x.doubleAt(row));
        }
    }

    private static void exp(Batch batch) {
        Values x = batch.argument(0);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.exp(x.doubleAt(row));
        }
    }

    private static void log(Batch batch) {
        Values x = batch.argument(0);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.log(x.doubleAt(row));
        }
    }

    private static void log10(Batch batch) {
        Values x = batch.argument(0);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.log10(x.doubleAt(row));
        }
    }

    private static void pow(Batch batch) {
        Values base = batch.argument(0);
        Values exponent = batch.argument(1);
        double[] out = batch.doubles();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Math.pow(base.doubleAt(row), exponent.doubleAt(row));
        }
    }

    private static void isNaN(Batch batch) {
        Values x = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = Double.isNaN(x.doubleAt(row)) ? 1 : 0;
        }
    }
}

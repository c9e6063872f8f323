package io.dstream.transforms.eval;

import io.dstream.LongColumnBuffer;
import io.dstream.Type;
import io.dstream.expr.Operator;
import java.util.List;

/** The functions that test for null or choose among values, which take every type. */
final class ChoiceFunctions {
    static final List<Signature<Term>> ALL = List.of(
            new Signature<>("coalesce(x, ...)", ChoiceFunctions::coalesce),
            new Signature<>("null_if(x, value)", ChoiceFunctions::nullIf),
            new Signature<>("least(x, ...)", call -> extreme(call, Operator.LESS)),
            new Signature<>("greatest(x, ...)", call -> extreme(call, Operator.GREATER)));

    private ChoiceFunctions() {}

    static Term isNull(Term term) {
        return Application.seeingNulls(Type.BOOL, ChoiceFunctions::markNulls, term);
    }

    private static void markNulls(Batch batch) {
        Values values = batch.argument(0);
        long[] out = batch.longs();
        for (int row = 0; row < batch.size(); row++) {
            out[row] = values.isNull(row) ? 1 : 0;
        }
    }

    private static Term coalesce(Arguments call) {
        List<Term> values = call.alike();
        int last = values.size() - 1;
        List<Choice.Branch> branches = values.subList(0, last).stream()
                .map(value -> new Choice.Branch(null, value))
                .toList();
        return new Choice(branches, values.get(last));
    }

    private static Term nullIf(Arguments call) {
        return Shared.of(call.get(0), x -> {
            Term isEqual = Comparison.bind(Operator.EQUAL, x, call.get(1));
            return new Choice(List.of(new Choice.Branch(isEqual, Constant.nullOf(x.type()))), x.term());
        });
    }

    private static Term extreme(Arguments call, Operator beats) {
        call.operands().forEach(Operand::ordered);
        Kernel kernel = batch -> keepBetter(Comparison.of(beats), batch);
        return call.alike().stream()
                .reduce((best, next) -> Application.seeingNulls(best.type(), kernel, best, next))
                .orElseThrow();
    }

    private static void keepBetter(Comparison beats, Batch batch) {
        Scope scope = batch.scope();
        Values best = batch.argument(0);
        Values next = batch.argument(1);
        LongColumnBuffer outcomes = (LongColumnBuffer) scope.take(Type.BOOL);
        long[] nextIsBetter = outcomes.resize(batch.size());
        beats.test(next, best, nextIsBetter, batch.size());

        Blend merge = new Blend(batch.result(), batch.size());
        byte[] rows = scope.openGuard();
        for (int row = 0; row < batch.size(); row++) {
            rows[row] = (byte) (next.isNull(row) ? 0 : best.isNull(row) ? 1 : nextIsBetter[row]);
        }
        merge.add(next, rows);
        for (int row = 0; row < batch.size(); row++) {
            rows[row] ^= 1;
        }
        merge.add(best, rows);
        scope.closeGuard();
        scope.release(Values.in(outcomes));
    }
}

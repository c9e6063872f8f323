package io.dstream.transforms.internal.function.user;

import io.dstream.expr.UserFunction;
import io.dstream.internal.ClassCopies;
import io.dstream.transforms.internal.function.expr.EvalScope;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import java.lang.invoke.MethodHandles;

/** Calls a user's scalar function for the rows that the guards let through and that have no null argument. */
final class UserKernel implements Kernel {
    private static final ClassValue<RowLoop> LOOPS = new ClassValue<>() {
        @Override
        protected RowLoop computeValue(Class<?> code) {
            return (RowLoop) ClassCopies.instanceOf(RowLoopTemplate.class, MethodHandles.lookup(), code);
        }
    };

    private final UserFunction function;
    private final RowLoop loop;

    UserKernel(UserFunction function) {
        this.function = function;
        this.loop = LOOPS.get(function.code().getClass());
    }

    @Override
    public void run(KernelCall batch) {
        EvalScope scope = batch.scope();
        ArgumentRow in = new ArgumentRow(function);

        for (int index = 0; index < in.size(); index++) {
            in.set(index, batch.argument(index));
        }
        int[] rows = scope.rowLists().take(batch.size());
        int count = scope.isGuarded() ? scope.listActiveRows(rows) : batch.size();
        try {
            loop.run(function, in, count == batch.size() ? null : rows, count, batch);
        } catch (Exception | AssertionError thrown) {
            throw new UserFailure(in.describe(), thrown).at(batch, in.row());
        }
        scope.rowLists().release();
    }
}

package io.dstream.transforms.internal.function.user;

import io.dstream.expr.UserFunction;
import io.dstream.transforms.internal.function.expr.KernelCall;
import org.jspecify.annotations.Nullable;

/** Calls a user's scalar function for some rows, and gives each its result, or null if an argument is. */
interface RowLoop {
    /** Takes so many listed rows, which rise, or with no list the first so many. */
    void run(UserFunction function, ArgumentRow in, int @Nullable [] rows, int count, KernelCall batch);
}

package io.dstream.internal.pipeline;

import io.dstream.internal.exec.Failures;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.BooleanSupplier;

/**
 * Makes a call that the JIT compiler cannot see through, as a library has no flag to ask for that. A user's loop asks for the next
 * chunk seldom, but often enough that the compiler would otherwise copy much of the engine into each version of that loop.
 */
public final class NotInlined {
    /** The compiler follows only a handle that is a constant. */
    @SuppressWarnings({"FieldCanBeFinal", "NonFinalStaticField"})
    private static MethodHandle getAsBoolean = find();

    private NotInlined() {}

    private static MethodHandle find() {
        try {
            return MethodHandles.lookup()
                    .findVirtual(BooleanSupplier.class, "getAsBoolean", MethodType.methodType(boolean.class));
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Returns what some work does, and throws what it throws. */
    public static boolean call(BooleanSupplier work) {
        try {
            return (boolean) getAsBoolean.invokeExact(work);
        } catch (Throwable thrown) {
            throw Failures.rethrow(thrown);
        }
    }
}

package io.dstream.internal;

import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;

/** Loads copies of a class, each of which the JIT compiler profiles and compiles by itself. */
public final class ClassCopies {
    private ClassCopies() {}

    /**
     * Returns an instance of a new copy of a top-level class.
     *
     * @param lookup that of a class in the same package
     * @param data what {@link MethodHandles#classData} gives the copy
     */
    public static Object instanceOf(Class<?> template, MethodHandles.Lookup lookup, Object data) {
        String file = template.getSimpleName() + ".class";
        try (InputStream bytes = template.getResourceAsStream(file)) {
            MethodHandles.Lookup copy = lookup.defineHiddenClassWithClassData(
                    Objects.requireNonNull(bytes).readAllBytes(), data, true);
            return copy.findConstructor(copy.lookupClass(), MethodType.methodType(void.class))
                    .invoke();
        } catch (Error error) {
            throw error;
        } catch (Throwable failure) {
            throw new LinkageError("Cannot load a copy of " + template, failure);
        }
    }
}

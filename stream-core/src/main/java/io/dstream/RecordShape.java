package io.dstream;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class of records: its components, and the reflection that takes a record apart or makes one. Immutable. */
final class RecordShape<R extends Record> {
    private final List<Component> components;
    private final List<Method> accessors;
    private final Constructor<R> constructor;

    RecordShape(Class<R> type) {
        if (!type.isRecord()) {
            throw new PlanException(type.getName() + " is not a record class. Give one that you have declared.");
        }
        List<RecordComponent> declared = List.of(type.getRecordComponents());
        components = declared.stream().map(Component::new).toList();
        accessors =
                declared.stream().map(part -> opened(part.getAccessor(), type)).toList();
        Class<?>[] parameters = declared.stream().map(RecordComponent::getType).toArray(Class<?>[]::new);
        try {
            constructor = opened(type.getDeclaredConstructor(parameters), type);
        } catch (NoSuchMethodException impossible) {
            throw new IllegalStateException("No constructor takes " + Arrays.toString(parameters), impossible);
        }
    }

    private static <M extends AccessibleObject> M opened(M member, Class<?> type) {
        if (!member.trySetAccessible()) {
            throw new PlanException(type.getName() + " is closed to dstream. Make it public, or open its package.");
        }
        return member;
    }

    String name() {
        return constructor.getDeclaringClass().getSimpleName();
    }

    List<Component> components() {
        return components;
    }

    @Nullable
    Object get(R record, int index) {
        try {
            return accessors.get(index).invoke(record);
        } catch (ReflectiveOperationException failure) {
            throw unwrapped(failure);
        }
    }

    R create(@Nullable Object[] values) {
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException failure) {
            throw unwrapped(failure);
        }
    }

    /** What the record's own code throws reaches the user as it is. */
    private static RuntimeException unwrapped(ReflectiveOperationException failure) {
        if (failure instanceof InvocationTargetException && failure.getCause() instanceof Error error) {
            throw error;
        }
        return failure.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(failure);
    }
}

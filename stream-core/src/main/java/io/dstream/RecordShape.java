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
        this(type, 0);
    }

    /** Describes a class whose records lie some levels of lists and records deep in a column. */
    RecordShape(Class<R> type, int depth) {
        if (!type.isRecord()) {
            throw new PlanException(type.getName() + " is not a record class. Give one that you have declared.");
        }
        List<RecordComponent> declared = List.of(type.getRecordComponents());
        components = declared.stream()
                .map(part -> new Component(part, part.getGenericType(), depth))
                .toList();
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

    List<Field> fields() {
        return components.stream().map(Component::field).toList();
    }

    /** Returns a component as {@link Column#of} takes it. */
    @Nullable
    Object get(Record record, int index) {
        try {
            return components.get(index).boxed(accessors.get(index).invoke(record));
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

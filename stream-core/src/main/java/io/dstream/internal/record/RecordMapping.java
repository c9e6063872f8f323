package io.dstream.internal.record;

import io.dstream.Column;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A class of records: its components, and the reflection that takes a record apart or makes one. Immutable. */
public final class RecordMapping<R extends Record> {
    private static final Object[] NO_ARGUMENTS = {};

    private final List<ComponentMapping> components;
    private final List<Method> accessors;
    private final Constructor<R> constructor;

    public RecordMapping(Class<R> type) {
        this(type, 0);
    }

    /** Describes a class whose records lie some levels of lists and records deep in a column. */
    RecordMapping(Class<R> type, int depth) {
        if (!type.isRecord()) {
            throw new PlanException(type.getName() + " is not a record class. Give one that you have declared.");
        }
        List<RecordComponent> declared = List.of(type.getRecordComponents());
        components = declared.stream()
                .map(part -> new ComponentMapping(part, part.getGenericType(), depth))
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

    public String name() {
        return constructor.getDeclaringClass().getSimpleName();
    }

    Constructor<R> constructor() {
        return constructor;
    }

    List<ComponentMapping> components() {
        return components;
    }

    public List<Field> fields() {
        return components.stream().map(ComponentMapping::field).toList();
    }

    /** Returns the position of the column, or of the field of a record, that each component is read from. */
    int[] positionsIn(Schema schema, String noun) {
        return components.stream()
                .mapToInt(component -> component.positionIn(schema, noun))
                .toArray();
    }

    /** Tells whether null is the value of a component in a row. */
    boolean takesNull(int index, Column column, int row) {
        return column.isNull(row) && components.get(index).takesNull();
    }

    /** Returns a component as {@link Column#of} takes it. */
    @Nullable
    Object get(Record record, int index) {
        try {
            return components.get(index).boxed(accessors.get(index).invoke(record, NO_ARGUMENTS));
        } catch (ReflectiveOperationException failure) {
            throw unwrapped(failure);
        }
    }

    /** Calls the canonical constructor, so that its checks run. */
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

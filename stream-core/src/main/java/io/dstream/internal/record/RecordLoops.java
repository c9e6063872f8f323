package io.dstream.internal.record;

import static java.lang.invoke.MethodType.methodType;

import io.dstream.internal.ClassCopies;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** The loop of each class of records, which is made once. */
final class RecordLoops extends ClassValue<RecordLoop> {
    static final RecordLoops BY_CLASS = new RecordLoops();

    /** Each component adds to the time that a handle takes to build, and the compiler would not inline more. */
    private static final int MOST_DIRECT_COMPONENTS = 16;

    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    private static final MethodType RECORD_OF_ROW = methodType(Record.class, RecordReader.class);

    private RecordLoops() {}

    @Override
    protected RecordLoop computeValue(Class<?> type) {
        RecordMapping<?> shape = new RecordMapping<>(type.asSubclass(Record.class));
        try {
            MethodHandle recordOfRow = shape.components().size() > MOST_DIRECT_COMPONENTS
                    ? LOOKUP.findVirtual(RecordReader.class, "readByReflection", methodType(Record.class))
                    : callOfConstructor(shape);
            return (RecordLoop) ClassCopies.instanceOf(RecordLoopTemplate.class, LOOKUP, recordOfRow);
        } catch (ReflectiveOperationException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** Returns what {@code new R(rows.read(0, usual0), rows.read(1, usual1), ...)} would be in source code. */
    private static MethodHandle callOfConstructor(RecordMapping<?> shape) throws ReflectiveOperationException {
        MethodHandle read =
                LOOKUP.findVirtual(RecordReader.class, "read", methodType(Object.class, int.class, ValueReader.class));
        MethodHandle[] values = new MethodHandle[shape.components().size()];
        for (int index = 0; index < values.length; index++) {
            ComponentMapping component = shape.components().get(index);
            values[index] = MethodHandles.insertArguments(read, 1, index, component.readerOf(component.field()));
        }
        MethodHandle constructor =
                LOOKUP.unreflectConstructor(shape.constructor()).asFixedArity();
        MethodHandle ofObjects = constructor.asType(constructor.type().generic().changeReturnType(Record.class));
        return MethodHandles.permuteArguments(
                MethodHandles.filterArguments(ofObjects, 0, values), RECORD_OF_ROW, new int[values.length]);
    }
}

package io.dstream.fuzz;

import static io.dstream.fuzz.Mutations.pick;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TFieldIdEnum;
import shaded.parquet.org.apache.thrift.TUnion;

/** Changes one field of a Thrift structure, at any depth, so that the whole still decodes. */
final class ThriftMutations {
    private static final int LAST_FIELD_ID = 20;

    private final Random random;
    private final List<Runnable> changes = new ArrayList<>();

    private ThriftMutations(Random random) {
        this.random = random;
    }

    static void change(TBase<?, ?> structure, Random random) {
        ThriftMutations mutations = new ThriftMutations(random);
        mutations.offerFields(structure);
        pick(random, mutations.changes).run();
    }

    private <F extends TFieldIdEnum> void offerFields(TBase<?, F> structure) {
        for (int id = 1; id <= LAST_FIELD_ID; id++) {
            F field = structure.fieldForId(id);
            if (field != null && (structure.isSet(field) || !(structure instanceof TUnion))) {
                offer(structure.getFieldValue(field), value -> structure.setFieldValue(field, value));
            }
        }
    }

    private void offer(Object value, Consumer<Object> setter) {
        if (value instanceof TBase<?, ?> structure) {
            offerFields(structure);
        } else if (value instanceof List<?> list && !list.isEmpty()) {
            list.forEach(element -> offer(element, other -> {}));
            changes.add(() -> setter.accept(changed(list)));
        } else if (value instanceof Integer number) {
            changes.add(() -> setter.accept((int) Mutations.number(number, random)));
        } else if (value instanceof Long number) {
            changes.add(() -> setter.accept(Mutations.number(number, random)));
        } else if (value instanceof Byte number) {
            changes.add(() -> setter.accept((byte) Mutations.number(number, random)));
        } else if (value instanceof Boolean flag) {
            changes.add(() -> setter.accept(!flag));
        } else if (value instanceof Enum<?> constant) {
            changes.add(() -> setter.accept(
                    pick(random, List.of(constant.getDeclaringClass().getEnumConstants()))));
        } else if (value instanceof byte[] bytes) {
            changes.add(() -> setter.accept(Mutations.of(bytes, random)));
        } else if (value instanceof String text) {
            changes.add(() -> setter.accept(TextMutations.JSON.mutate(text, random)));
        }
    }

    /** A group of the schema that is repeated nests in itself. */
    private <T> List<T> changed(List<T> list) {
        List<T> copy = new ArrayList<>(list);
        int index = random.nextInt(list.size());
        switch (random.nextInt(3)) {
            case 0 -> copy.remove(index);
            case 1 -> Collections.swap(copy, index, random.nextInt(list.size()));
            default -> copy.addAll(index, Collections.nCopies(1 << random.nextInt(12), list.get(index)));
        }
        return copy;
    }
}

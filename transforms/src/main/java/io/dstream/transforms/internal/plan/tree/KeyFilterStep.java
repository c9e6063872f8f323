package io.dstream.transforms.internal.plan.tree;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.internal.operator.FilterStage;
import io.dstream.transforms.internal.operator.hint.KeyFilter;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Drops rows that a later join would drop, once that has filled a slot. Which of them it keeps all the same never shows. */
@SuppressWarnings("serial") // It exists only within a plan.
public record KeyFilterStep(KeyFilterSlot slot, String column) implements Step {
    /** A chunk is tested only if enough of so many of its rows are dropped. */
    private static final int SAMPLE_ROWS = 64;

    private static final int MOST_KEPT_OF_SAMPLE = 48;

    @Override
    public Stage plan(Schema input) {
        int position = input.position(column);
        return new FilterStage(
                input, ColumnNames.union(new BitSet(), position), () -> new KeyTest(position), Optional.of(Map.of()));
    }

    @Override
    public String describe() {
        return "filter " + column + " by join key " + slot.key();
    }

    private final class KeyTest implements BiConsumer<Chunk, Selection> {
        private final int position;
        private final Selection sample = new Selection();
        private @Nullable KeyFilter filter;
        private @Nullable BiConsumer<Column, Selection> test;

        KeyTest(int position) {
            this.position = position;
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public void accept(Chunk chunk, Selection rows) {
            KeyFilter latest = slot.filter();
            if (latest != null && latest != filter) {
                filter = latest;
                test = latest.newTest();
            }
            if (test != null && isWorthTesting(chunk.column(position), rows, test)) {
                test.accept(chunk.column(position), rows);
            }
        }

        /** It decides from the chunk alone, so that what passes does not depend on which lane took which chunk. */
        private boolean isWorthTesting(Column keys, Selection rows, BiConsumer<Column, Selection> keyTest) {
            int stride = rows.size() / SAMPLE_ROWS;
            if (stride < 2) {
                return true;
            }
            sample.clear();
            for (int index = 0; index < SAMPLE_ROWS; index++) {
                sample.add(rows.get(index * stride));
            }
            keyTest.accept(keys, sample);
            return sample.size() <= MOST_KEPT_OF_SAMPLE;
        }
    }
}

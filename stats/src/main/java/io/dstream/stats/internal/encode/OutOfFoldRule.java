package io.dstream.stats.internal.encode;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dstream.Chunk;
import io.dstream.ChunkBuffer;
import io.dstream.Column;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Selection;
import io.dstream.Type;
import io.dstream.transforms.internal.operator.learn.TrainingPart;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Encodes the training rows so that their own targets play no part, and any others as new rows.
 *
 * @param training which rows were learnt from, or null for all
 */
public record OutOfFoldRule(
        EncodingRule forTrainingRows,
        EncodingRule forNewRows,
        @Nullable TrainingPart training) implements EncodingRule {
    @Override
    public String column() {
        return forNewRows.column();
    }

    @Override
    public String kind() {
        return forNewRows.kind();
    }

    @Override
    public List<Field> plan(Schema input) {
        return forNewRows.plan(input);
    }

    @Override
    public BitSet reads(Schema input) {
        return training == null ? forNewRows.reads(input) : training.with(forNewRows.reads(input), input);
    }

    @Override
    public Coder open(Schema input, Run run) {
        Coder outOfFold = forTrainingRows.open(input, run);
        return training == null
                ? outOfFold
                : new MixedCoder(
                        outOfFold,
                        forNewRows.open(input, run),
                        training.newSelector(input),
                        new ChunkBuffer(input, reads(input)));
    }

    @Override
    public void write(JsonGenerator json) throws IOException {
        forNewRows.write(json);
    }

    private static final class MixedCoder implements Coder {
        private final Coder outOfFold;
        private final Coder whole;
        private final BiConsumer<Chunk, Selection> selector;
        private final ChunkBuffer trainingRows;
        private final Selection rows = new Selection();
        private final DoubleColumnBuffer results = new DoubleColumnBuffer(Type.FLOAT64);
        private long trainingRowsBefore;

        MixedCoder(Coder outOfFold, Coder whole, BiConsumer<Chunk, Selection> selector, ChunkBuffer trainingRows) {
            this.outOfFold = outOfFold;
            this.whole = whole;
            this.selector = selector;
            this.trainingRows = trainingRows;
        }

        @Override
        public Column[] encode(Chunk chunk, long rowsBefore) {
            trainingRowsBefore = rowsBefore == 0 ? 0 : trainingRowsBefore;
            Column[] asNew = whole.encode(chunk, rowsBefore);
            selector.accept(chunk, rows);
            if (rows.size() == 0) {
                return asNew;
            }
            Column asTraining = outOfFold.encode(trainingRows.filter(chunk, rows), trainingRowsBefore)[0];
            trainingRowsBefore += rows.size();
            results.clear();
            int next = 0;
            for (int index = 0; index < rows.size(); index++) {
                results.append(asNew[0], next, rows.get(index));
                results.append(asTraining, index, index + 1);
                next = rows.get(index) + 1;
            }
            results.append(asNew[0], next, chunk.size());
            return new Column[] {results.column()};
        }

        @Override
        public void finish() {
            whole.finish();
        }
    }
}

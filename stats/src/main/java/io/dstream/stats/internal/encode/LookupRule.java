package io.dstream.stats.internal.encode;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dstream.Column;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.stats.internal.json.DocumentValue;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Gives a number for each level.
 *
 * @param values for each level, and last for unseen ones, a number for each fold; NaN stands for null
 * @param folds 1, except for training rows that are encoded out of fold
 */
@SuppressWarnings("ArrayRecordComponent") // Rules are never compared, and boxes would triple the memory.
public record LookupRule(String column, String kind, FittedLevels levels, double[] values, int folds)
        implements LevelRule {
    public static final String FREQUENCY = "frequency";
    public static final String TARGET_MEAN = "target-mean";
    public static final String WEIGHT_OF_EVIDENCE = "weight-of-evidence";

    @Override
    public List<Field> plan(Schema input) {
        levels.check(input.field(column));
        return List.of(new Field(input.field(column).name(), Type.FLOAT64));
    }

    @Override
    public String fateOfUnseen() {
        return kind.equals(TARGET_MEAN) ? "get the mean of all training rows" : "get 0";
    }

    @Override
    public DoubleStream results() {
        return Arrays.stream(values);
    }

    @Override
    public Translator newTranslator() {
        DoubleColumnBuffer buffer = new DoubleColumnBuffer(Type.FLOAT64);
        Folds assigned = new Folds(folds);
        return (places, original, rowsBefore) -> {
            double[] results = buffer.resize(original.size());
            int[] foldOfRow = assigned.of(rowsBefore, original.size());
            for (int row = 0; row < original.size(); row++) {
                results[row] = values[places[row] * folds + foldOfRow[row]];
                if (Double.isNaN(results[row])) {
                    buffer.setNull(row);
                }
            }
            return new Column[] {buffer.column()};
        };
    }

    @Override
    public void write(JsonGenerator json) throws IOException {
        levels.write(json);
        json.writeFieldName("values");
        json.writeArray(values, 0, levels.size());
        json.writeNumberField("unseen", values[levels.size()]);
    }

    public static LookupRule read(String column, String kind, DocumentValue saved) {
        FittedLevels levels = FittedLevels.read(saved);
        double[] ofLevels = saved.get("values").asDoubles();
        if (ofLevels.length != levels.size()) {
            throw saved.get("values").invalid("there must be one for each of the " + levels.size() + " levels");
        }
        double[] values = Arrays.copyOf(ofLevels, levels.size() + 1);
        values[levels.size()] = saved.get("unseen").asDouble();
        return new LookupRule(column, kind, levels, values, 1);
    }
}

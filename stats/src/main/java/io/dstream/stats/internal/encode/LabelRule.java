package io.dstream.stats.internal.encode;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import java.io.IOException;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Gives the place of a level. */
public record LabelRule(String column, FittedLevels levels) implements LevelRule {
    public static final String KIND = "label";

    private static final int UNSEEN = -1;

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public List<Field> plan(Schema input) {
        levels.check(input.field(column));
        return List.of(new Field(input.field(column).name(), Type.INT64));
    }

    @Override
    public String fateOfUnseen() {
        return "get " + UNSEEN;
    }

    @Override
    public DoubleStream results() {
        return IntStream.range(UNSEEN, levels.size()).asDoubleStream();
    }

    @Override
    public Translator newTranslator() {
        LongColumnBuffer buffer = new LongColumnBuffer(Type.INT64);
        int none = levels.size();
        return (places, original, rowsBefore) -> {
            long[] labels = buffer.resize(original.size());
            for (int row = 0; row < original.size(); row++) {
                labels[row] = places[row] == none ? UNSEEN : places[row];
            }
            buffer.addNullsOf(original);
            return new Column[] {buffer.column()};
        };
    }

    @Override
    public void write(JsonGenerator json) throws IOException {
        levels.write(json);
    }
}

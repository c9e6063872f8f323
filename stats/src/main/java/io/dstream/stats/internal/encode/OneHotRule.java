package io.dstream.stats.internal.encode;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dstream.Column;
import io.dstream.Field;
import io.dstream.LongColumnBuffer;
import io.dstream.Schema;
import io.dstream.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** Gives a column of 0 and 1 for each level, and perhaps one for all other values. */
public record OneHotRule(String column, FittedLevels levels, boolean hasOther) implements LevelRule {
    public static final String KIND = "one-hot";

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public List<Field> plan(Schema input) {
        levels.check(input.field(column));
        List<String> names = new ArrayList<>(levels.texts());
        if (levels.hasNull()) {
            names.add(unlikeLevels("null"));
        }
        if (hasOther) {
            names.add(unlikeLevels("other"));
        }
        return names.stream()
                .map(name -> new Field(column + "[" + name + "]", Type.INT8))
                .toList();
    }

    private String unlikeLevels(String name) {
        return levels.texts().contains(name) ? unlikeLevels(name + "_") : name;
    }

    @Override
    public String fateOfUnseen() {
        return hasOther ? "" : "get 0 in every column";
    }

    @Override
    public DoubleStream results() {
        return DoubleStream.of(0, 1);
    }

    @Override
    public Translator newTranslator() {
        LongColumnBuffer[] buffers = new LongColumnBuffer[levels.size() + (hasOther ? 1 : 0)];
        Arrays.setAll(buffers, place -> new LongColumnBuffer(Type.INT8));
        long[][] flags = new long[buffers.length][];
        return (places, original, rowsBefore) -> {
            for (int place = 0; place < buffers.length; place++) {
                flags[place] = buffers[place].resize(original.size());
                Arrays.fill(flags[place], 0, original.size(), 0);
            }
            for (int row = 0; row < original.size(); row++) {
                if (places[row] < flags.length) {
                    flags[places[row]][row] = 1;
                }
            }
            return Arrays.stream(buffers).map(LongColumnBuffer::column).toArray(Column[]::new);
        };
    }

    @Override
    public void write(JsonGenerator json) throws IOException {
        levels.write(json);
        json.writeBooleanField("other", hasOther);
    }
}

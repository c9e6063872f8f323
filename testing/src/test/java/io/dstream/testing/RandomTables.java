package io.dstream.testing;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataFrame;
import io.dstream.DoubleColumn;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Dstream;
import io.dstream.FrameBuilder;
import io.dstream.LongColumn;
import io.dstream.LongColumnBuffer;
import io.dstream.Source;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/** Tables whose columns have the shapes that the encodings of a saved file tell apart. */
final class RandomTables {
    private RandomTables() {}

    static DataFrame of(Random random, int rows) {
        FrameBuilder frame =
                DataFrame.builder().add("n", LongStream.range(0, rows).toArray());
        for (Typed typed : Typed.all()) {
            frame.add(typed.type().toString(), column(typed, random, rows));
        }
        return frame.build();
    }

    private static Column column(Typed typed, Random random, int rows) {
        Column edges = Column.of(typed.type(), typed.low(), typed.middle(), typed.high());
        double nullShare = new double[] {0, 0, 0.03, 0.5, 1}[random.nextInt(5)];
        double edgeShare = new double[] {0, 0, 0.01, 1}[random.nextInt(4)];
        int meanRun = random.nextBoolean() ? 1 : 40;
        LongSupplier numbers = numbers(random);
        double power = random.nextInt(4) == 0 ? 0 : Math.pow(10, random.nextInt(8));
        ColumnBuffer buffer = ColumnBuffer.of(typed.type());
        long number = numbers.getAsLong();
        for (int row = 0; row < rows; row++) {
            number = random.nextInt(meanRun) == 0 ? numbers.getAsLong() : number;
            if (random.nextDouble() < nullShare) {
                buffer.appendNull();
            } else if (random.nextDouble() < edgeShare) {
                int edge = random.nextInt(edges.size());
                buffer.append(edges, edge, edge + 1);
            } else if (buffer instanceof LongColumnBuffer longs) {
                longs.append(typed.type().holds(number) ? number : number & 1);
            } else if (buffer instanceof DoubleColumnBuffer doubles) {
                double value = random.nextInt(100) == 0
                        ? (random.nextBoolean() ? -0.0 : Double.NaN)
                        : (power == 0 ? Double.longBitsToDouble(number) : (double) number / power);
                doubles.append(typed.type().equals(Type.FLOAT32) ? (float) value : value);
            } else {
                ((StringColumnBuffer) buffer).append("é".repeat((int) (number & 7)) + number);
            }
        }
        return buffer.column();
    }

    /** Returns numbers of some width, perhaps with a common step, perhaps rising. */
    private static LongSupplier numbers(Random random) {
        int shift = random.nextBoolean() ? random.nextInt(Long.SIZE) : 50 + random.nextInt(14);
        long step = random.nextInt(3) == 0 ? 1 + random.nextInt(1000) : 1;
        boolean rises = random.nextInt(3) == 0;
        long[] last = {0};
        return () ->
                last[0] = rises ? last[0] + (random.nextLong() >>> shift) * step : (random.nextLong() >> shift) * step;
    }

    /** Returns the stored values, which tell -0.0 from 0.0, of every row, and whether each starts a segment. */
    static List<String> contents(Source source) {
        List<String> contents = new ArrayList<>(List.of(source.schema().toString()));
        try (Dstream cursor = source.open()) {
            while (cursor.next()) {
                if (cursor.schema().isSegmented()) {
                    contents.add("segment");
                }
                for (int row = 0; row < cursor.chunk().size(); row++) {
                    StringBuilder line = new StringBuilder();
                    for (int position = 0; position < cursor.numVar(); position++) {
                        line.append(stored(cursor.getPos(position), row)).append('|');
                    }
                    contents.add(line.toString());
                }
            }
        }
        return contents;
    }

    private static Object stored(Column column, int row) {
        if (column.isNull(row)) {
            return "null";
        }
        if (column instanceof StringColumn text) {
            return '"'
                    + new String(
                            text.bytes(),
                            text.start(row),
                            text.end(row) - text.start(row),
                            StandardCharsets.ISO_8859_1);
        }
        return column instanceof LongColumn longs
                ? longs.raw(row)
                : Double.doubleToLongBits(((DoubleColumn) column).raw(row));
    }
}

package io.dstream.testing.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.DataFrame;
import io.dstream.DoubleColumnBuffer;
import io.dstream.Field;
import io.dstream.FrameBuilder;
import io.dstream.ListColumnBuffer;
import io.dstream.LongColumnBuffer;
import io.dstream.RecordColumnBuffer;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.convert.ColumnPrinter;
import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sources.parquet.Parquet;
import io.dstream.testing.fixture.Typed;
import io.dstream.transforms.Pipeline;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Random tables of every type, bare and inside lists and records, whose values every Parquet reader can hold. */
final class ParquetTables {
    static final Settings SMALL = Settings.defaults().withMemory(1 << 20).withThreads(3);

    private static final List<Type> LEAVES = Stream.concat(
                    Typed.all().stream().map(Typed::type),
                    Stream.of(Type.decimal(9, 2), Type.decimal(18, 0), Type.decimal(19, 19), Type.decimal(38, 5)))
            .distinct()
            .filter(type -> !type.isNested())
            .toList();

    private ParquetTables() {}

    static DataFrame random(Random random, int rows) {
        FrameBuilder frame = DataFrame.builder();
        for (Type type : LEAVES) {
            frame.add(type.toString(), column(type, rows, random));
        }
        for (int depth = 1; depth <= 4; depth++) {
            frame.add("nested." + depth, column(type(depth, random), rows, random));
        }
        return frame.build();
    }

    private static Type type(int depth, Random random) {
        if (depth == 0) {
            return LEAVES.get(random.nextInt(LEAVES.size()));
        }
        return random.nextBoolean()
                ? Type.listOf(type(depth - 1, random))
                : Type.recordOf(
                        new Field("a", type(random.nextInt(depth), random)), new Field("b", type(depth - 1, random)));
    }

    static Column column(Type type, int rows, Random random) {
        ColumnBuffer buffer = ColumnBuffer.of(type);
        double nullShare = new double[] {0, 0, 0, 0.02, 0.3, 0.3, 0.97, 1}[random.nextInt(type.isNested() ? 6 : 8)];
        if (buffer instanceof ListColumnBuffer lists) {
            int[] offsets = lists.resize(rows);
            for (int row = 0; row < rows; row++) {
                offsets[row + 1] = offsets[row] + random.nextInt(random.nextInt(200) == 0 ? 100 : 4);
            }
            lists.elements().append(column(type.element(), offsets[rows], random), 0, offsets[rows]);
        } else if (buffer instanceof RecordColumnBuffer records) {
            for (int field = 0; field < type.fields().size(); field++) {
                records.field(field).append(column(type.fields().get(field).type(), rows, random), 0, rows);
            }
            records.resize(rows);
        } else {
            fill(buffer, rows, random);
        }
        for (int row = 0; row < rows; row++) {
            if (random.nextDouble() < nullShare) {
                buffer.setNull(row);
            }
        }
        return buffer.column();
    }

    /** Values come from few or many, perhaps in runs, and perhaps from few at first and then from many. */
    private static void fill(ColumnBuffer buffer, int rows, Random random) {
        long[] few = random.longs(1 + random.nextInt(40)).toArray();
        int rowsOfFew = random.nextInt(3) * rows / 2;
        int meanRun = random.nextBoolean() ? 1 : 30;
        long bits = few[0];
        for (int row = 0; row < rows; row++) {
            if (random.nextInt(meanRun) == 0) {
                bits = row < rowsOfFew ? few[random.nextInt(few.length)] : random.nextLong() >> (random.nextInt(8) * 8);
            }
            append(bits, buffer);
        }
    }

    private static void append(long bits, ColumnBuffer buffer) {
        Type type = buffer.type();
        if (type.isDecimal()) {
            BigInteger unscaled = BigInteger.valueOf(bits).pow(3).remainder(BigInteger.TEN.pow(type.precision()));
            buffer.appendObject(new BigDecimal(unscaled, type.scale()));
        } else if (buffer instanceof DoubleColumnBuffer doubles) {
            double[] odd = {-0.0, 0.0, Double.NaN, Double.NEGATIVE_INFINITY};
            double value = (bits & 63) < odd.length ? odd[(int) bits & 63] : (double) bits / 1000;
            doubles.append(type.equals(Type.FLOAT32) ? (float) value : value);
        } else if (buffer instanceof StringColumnBuffer text) {
            text.append(Long.toString(bits, 36).repeat((int) (bits & 3)) + "é🐢".repeat((bits & 60) == 0 ? 20 : 0));
        } else {
            ((LongColumnBuffer) buffer)
                    .append(
                            switch (type.kind()) {
                                case INT64, UINT64, DURATION -> bits;
                                case TIME ->
                                    Math.floorMod(bits, 86_400 * type.unit().perSecond());
                                case DATE, TIMESTAMP, INSTANT -> bits >> (type.hasUnit() ? 6 : 44);
                                default -> type.lowest() + Math.floorMod(bits, type.highest() - type.lowest() + 1);
                            });
        }
    }

    static Path write(Source table, Settings settings, ParquetCodec codec, Path file) {
        Pipeline.from(table).with(settings).into(ParquetSink.to(file).codec(codec));
        return file;
    }

    /** Reads in the smallest pieces, and streams all but small pages. */
    static Pipeline readSmall(Path... files) {
        return Pipeline.from(Parquet.read(files)).with(SMALL);
    }

    /** Asserts the same types and the same values, down to the sign of a zero. */
    static void assertIdentical(Source actual, Source expected) {
        DataFrame found = actual.memCopy();
        DataFrame wanted = expected.memCopy();
        assertThat(found.schema()).isEqualTo(wanted.schema());
        for (Field field : wanted.schema().fields()) {
            ColumnPrinter printer = new ColumnPrinter(field.type());
            String[] texts = printer.print(found.column(field.name())).toArray();
            assertThat(texts)
                    .as(field.name())
                    .isEqualTo(printer.print(wanted.column(field.name())).toArray());
        }
    }
}

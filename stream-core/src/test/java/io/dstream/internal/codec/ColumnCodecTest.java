package io.dstream.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.StringColumn;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class ColumnCodecTest {
    @Test
    void aSmallDictionaryIsKeptAndOutlivesItsInput() {
        StringColumn text = reread(row -> row % 7 == 0 ? null : "k" + row % 3);
        StringColumn dictionary = Objects.requireNonNull(text.dictionary());

        assertThat(dictionary.toArray()).containsExactly("k1", "k2", "k0");
        assertThat(text.code(5)).isEqualTo(1);
        assertThat(text.slice(5, 9).asStrings().toArray()).containsExactly("k2", "k0", null, "k2");
    }

    @Test
    void aLargeDictionaryIsNotCopied() {
        assertThat(reread(row -> "k" + row % 40).dictionary()).isNull();
    }

    /** Checks that the rows come back, and then overwrites what they were read from. */
    private static StringColumn reread(IntFunction<String> value) {
        String[] values = new String[100];
        Arrays.setAll(values, value);
        ColumnCodec codec = new ColumnCodec();
        Output out = new Output(1000);
        codec.write(Column.of(Type.STRING, (Object[]) values), out);
        StringColumnBuffer text = new StringColumnBuffer();
        byte[] stored = out.toBytes();
        codec.read(new Input(stored), text, values.length);
        assertThat(text.column().toArray()).isEqualTo(values);
        Arrays.fill(stored, (byte) 0);
        return text.column();
    }

    @Test
    void floatsThatAreDecimalsTakeFewBytesWhereverTheirScaleShows() {
        Object[] odd = {null, Double.NaN, -0.0, Math.PI, -0x1.8p52, 1e300, Double.NEGATIVE_INFINITY};

        assertThat(bytesOfFloats(row -> row % 997 / -8.0)).isLessThan(3000);
        assertThat(bytesOfFloats(row -> row < 900 ? row % 7 : row % 7 + 0.25)).isLessThan(1500);
        assertThat(bytesOfFloats(row -> row % 50 == 0 ? odd[row / 50 % odd.length] : row / 10.0))
                .isLessThan(2500);
        assertThat(bytesOfFloats(row -> row < 130 || row % 3 == 0 ? null : 1e9 + row % 4))
                .isLessThan(500);
    }

    @Test
    void otherFloatsKeepTheirBits() {
        assertThat(bytesOfFloats(row -> Math.sin(row + 1) * 1e-9)).isGreaterThan(6000);
        assertThat(bytesOfFloats(row -> row < 500 ? row : Math.sin(row) * 1e-9)).isGreaterThan(6000);
        assertThat(bytesOfFloats(row -> row % 2 == 0 ? 1e13 + row : 0.001)).isGreaterThan(6000);
    }

    /** Checks that 1,000 values come back, and returns what they took. */
    private static int bytesOfFloats(IntFunction<Object> value) {
        Object[] values = new Object[1000];
        Arrays.setAll(values, value);
        Column column = Column.of(Type.FLOAT64, values);
        ColumnCodec codec = new ColumnCodec();
        Output out = new Output(10_000);
        codec.write(column, out);
        ColumnBuffer floats = ColumnBuffer.of(Type.FLOAT64);
        codec.read(new Input(out.toBytes()), floats, values.length);
        assertThat(floats.column().asDoubles().toArray())
                .isEqualTo(column.asDoubles().toArray());
        for (int row = 0; row < values.length; row++) {
            assertThat(floats.column().isNull(row)).isEqualTo(values[row] == null);
        }
        return out.position();
    }

    @Test
    void everyFieldOfEveryElementCountsAgainstTheLimit() {
        Type type = Type.parse("list<record<a: int64, b: int64>>");
        ColumnCodec codec = new ColumnCodec();
        Output out = new Output(100);
        codec.write(Column.of(type, Collections.nCopies(1000, Map.of("a", 1L, "b", 2L))), out);
        ColumnBuffer lists = ColumnBuffer.of(type);

        codec.allowValues(2200);
        codec.read(new Input(out.toBytes()), lists, 1);
        assertThat(lists.column().asLists().length(0)).isEqualTo(1000);

        codec.allowValues(2000);
        assertThatThrownBy(() -> codec.read(new Input(out.toBytes()), lists, 1))
                .hasMessageContaining("more values than the heap holds");
    }
}

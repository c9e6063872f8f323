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

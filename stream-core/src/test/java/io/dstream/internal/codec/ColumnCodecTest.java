package io.dstream.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import io.dstream.Column;
import io.dstream.ColumnBuffer;
import io.dstream.Type;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ColumnCodecTest {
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

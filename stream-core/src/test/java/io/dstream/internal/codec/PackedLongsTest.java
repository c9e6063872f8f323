package io.dstream.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.esotericsoftware.kryo.kryo5.io.Input;
import com.esotericsoftware.kryo.kryo5.io.Output;
import org.junit.jupiter.api.Test;

class PackedLongsTest {
    @Test
    void valueBeyondFourBillionBitsComesBack() {
        assumeTrue(Runtime.getRuntime().maxMemory() > 3L << 30, "It takes three arrays of 512 MiB.");
        long[] values = new long[(1 << 26) + 1];
        values[values.length - 1] = 42;
        Output out = new Output(values.length * Long.BYTES + 100);

        PackedLongs.write(values, values.length, Long.MIN_VALUE, Long.MAX_VALUE, out);
        new PackedLongs().read(new Input(out.getBuffer()), values, values.length);

        assertThat(values[values.length - 1]).isEqualTo(42);
    }
}

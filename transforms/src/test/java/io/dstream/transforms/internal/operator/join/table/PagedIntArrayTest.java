package io.dstream.transforms.internal.operator.join.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Settings;
import io.dstream.internal.exec.Driver;
import org.junit.jupiter.api.Test;

class PagedIntArrayTest {
    @Test
    void elementsAreCopiedInAndOutAcrossTheEndOfAPage() {
        int edge = 1 << 20;
        PagedIntArray array = Driver.run(Settings.defaults().withThreads(2), run -> new PagedIntArray(edge + 3, run));
        int[] copy = {-1, -1, -1, -1, -1, -1, -1};

        array.setAll(edge - 2, new int[] {1, 2, 3, 4, 5}, 4);
        assertThat(array.add(edge, 10)).isEqualTo(13);
        array.getAll(edge - 3, copy, 1, 6);

        assertThat(copy).containsExactly(-1, 0, 1, 2, 13, 4, 0);
    }
}

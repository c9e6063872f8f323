package io.dstream.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.internal.MemoryPool.Lease;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class MemoryPoolTest {
    private static final long CAPACITY = 512 << 20;

    private final MemoryPool pool = new MemoryPool(CAPACITY);

    @Test
    void aLoneRunHasAllAndSoHasTheNextOnceAllHaveEnded() {
        Lease first = pool.admit(this, null);
        Lease second = pool.admit(this, null);
        second.take(1000);
        first.end();
        second.end();
        second.end();
        second.take(-1000);

        assertThat(first.share).isEqualTo(CAPACITY);
        assertThat(second.share).isLessThan(CAPACITY / 4);
        assertThat(pool.taken()).isZero();
        assertThat(pool.admit(this, null).share).isEqualTo(CAPACITY);
    }

    @Test
    void theBuffersOfAHundredRunsFitAndEachHasAShare() {
        List<Lease> leases =
                Stream.generate(() -> pool.admit(this, null)).limit(100).toList();

        assertThat(pool.taken()).isLessThan(CAPACITY * 3 / 4);
        assertThat(leases).allMatch(lease -> lease.share >= MemoryPool.SMALLEST_SHARE);
    }

    @Test
    void onlyAFewNestedRunsBorrowTheShareOfTheOutermost() {
        Lease outer = pool.admit(this, null);
        Lease inner = pool.admit(this, outer);
        Lease deeper = pool.admit(this, inner);
        Lease deepest = pool.admit(this, deeper);
        deeper.end();

        assertThat(List.of(inner.share, deeper.share)).containsOnly(CAPACITY);
        assertThat(deepest.share).isLessThan(CAPACITY / 4);
        assertThat(pool.admit(this, inner).share).isEqualTo(CAPACITY);
    }

    @Test
    @Timeout(60)
    void whatADroppedRunHeldComesBack() throws InterruptedException {
        pool.admit(new Object(), null).take(CAPACITY / 2);

        while (pool.taken() > 0) {
            System.gc();
            Thread.sleep(1);
        }

        assertThat(pool.admit(this, null).share).isEqualTo(CAPACITY);
    }
}

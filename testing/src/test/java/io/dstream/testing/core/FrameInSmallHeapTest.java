package io.dstream.testing.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.DataFrame;
import io.dstream.ResourceException;
import io.dstream.Source;
import io.dstream.testing.fixture.ChildJvm;
import io.dstream.transforms.Pipeline;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FrameInSmallHeapTest {
    @Test
    void rowsThatFitOnlyWhileNarrowAreRefusedAtFullWidth() throws Exception {
        Process child = ChildJvm.of(List.of("-Xmx48m"), FrameInSmallHeapTest.class)
                .redirectErrorStream(true)
                .start();
        try {
            String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

            assertThat(child.waitFor()).as(output).isZero();
        } finally {
            child.destroyForcibly();
        }
    }

    public static void main(String[] arguments) {
        Source zeros = DataFrame.builder().add("n", new long[100_000]).build();
        DataFrame frame = Pipeline.from(zeros)
                .stack(Collections.nCopies(69, zeros).toArray(Source[]::new))
                .memCopy();

        assertThatThrownBy(() -> frame.column("n"))
                .isInstanceOf(ResourceException.class)
                .hasMessageContainingAll("half of the heap", "open()");
        assertThatThrownBy(() -> frame.rows(1, frame.numObs())).isInstanceOf(ResourceException.class);
        assertThat(frame.rows(1, 2_800_001).size()).isEqualTo(2_800_000);
        assertThatThrownBy(() ->
                        Stream.generate(() -> frame.rows(1, 2_800_001)).limit(3).toList())
                .isInstanceOf(ResourceException.class)
                .hasMessageContainingAll("more than is left of the heap", "open()");

        DataFrame remarks = Pipeline.from(frame)
                .head(200_000)
                .mutate("remark = '" + "long ".repeat(20) + "'")
                .memCopy();
        assertThat(remarks.column("remark").text(199_999)).hasSize(100);
    }
}

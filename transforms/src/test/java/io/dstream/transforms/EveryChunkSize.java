package io.dstream.transforms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.DstreamException;
import io.dstream.Source;
import io.dstream.Type;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs steps over a frame in chunks of several sizes, and insists on one outcome. */
final class EveryChunkSize {
    private static final int[] SIZES = {1, 2, 3, 7, Source.DEFAULT_CHUNK_SIZE};

    private EveryChunkSize() {}

    static DataFrame result(DataFrame input, UnaryOperator<Pipeline> steps) {
        DataFrame result = steps.apply(Pipeline.from(input)).memCopy();
        for (int size : SIZES) {
            assertThat(rows(steps.apply(Pipeline.from(input.chunkSize(size))).memCopy()))
                    .as("in chunks of %d", size)
                    .isEqualTo(rows(result));
        }
        return result;
    }

    /** Returns the header and the rows of the result, with commas between values. */
    static List<String> rows(DataFrame input, UnaryOperator<Pipeline> steps) {
        return rows(result(input, steps));
    }

    static DstreamException failure(DataFrame input, UnaryOperator<Pipeline> steps) {
        DstreamException failure = failureOf(input, steps);
        assertThat(failure).as("the failure").isNotNull();
        for (int size : SIZES) {
            assertThat(failureOf(input.chunkSize(size), steps)).hasMessage(failure.getMessage());
        }
        return failure;
    }

    /** Returns the values of a column as {@link Column#getObject} gives them, but bytes in buffers, which have equals. */
    static List<Object> values(DataFrame frame, String name) {
        Column column = frame.column(name);
        return IntStream.range(0, column.size())
                .mapToObj(column::getObject)
                .map(value -> value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value)
                .toList();
    }

    /** Returns a frame with the one column {@code x}. */
    static DataFrame frameOf(Type type, Object... values) {
        return DataFrame.builder().add("x", type, values).build();
    }

    private static DstreamException failureOf(DataFrame input, UnaryOperator<Pipeline> steps) {
        return catchThrowableOfType(
                DstreamException.class, () -> steps.apply(Pipeline.from(input)).memCopy());
    }

    private static List<String> rows(DataFrame frame) {
        List<Column> columns = frame.names().stream().map(frame::column).toList();
        return IntStream.range(-1, (int) frame.numObs())
                .mapToObj(row -> row < 0
                        ? String.join(",", frame.names())
                        : columns.stream().map(column -> column.text(row)).collect(Collectors.joining(",")))
                .toList();
    }
}

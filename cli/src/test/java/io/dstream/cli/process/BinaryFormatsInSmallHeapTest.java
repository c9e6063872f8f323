package io.dstream.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import io.dstream.cli.fixture.InFolder;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sources.csv.Csv;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.ArrowBodyCompression;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Codecs and columnar readers in a process that has little memory, or no usable temporary folder. */
@Timeout(300)
class BinaryFormatsInSmallHeapTest extends InFolder {
    /** Returns all that the command prints, with a heap of 32 MB. */
    private String run(String line, String... flags) throws IOException {
        List<String> command = new ArrayList<>(RealProcessTest.javaCommand());
        command.addAll(1, List.of(flags));
        command.addAll(1, List.of("-Xmx32m", "--add-opens=java.base/java.nio=ALL-UNNAMED"));
        command.addAll(shell.arguments("--threads 16 " + line));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(shell.path("").toFile());
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        return new String(
                builder.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"xz", "bz2"})
    void encodersTakeTurnsAtTheBudget(String extension) throws IOException {
        shell.write(
                "in.csv",
                IntStream.range(0, 100_000).mapToObj(row -> row + "\n").collect(Collectors.joining("", "a\n", "")));

        assertThat(run("read in.csv then write out.csv." + extension)).isEmpty();
        assertThat(run("read out.csv." + extension + " then aggregate 'total = sum(a)'"))
                .isEqualTo("total\n4999950000\n");
    }

    @Test
    void oneArrowBatchMayBeManyTimesTheHeap() throws IOException {
        int rows = 1 << 24;
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        packed.writeBytes(ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(8L * rows)
                .array());
        try (OutputStream zstd = new ZstdOutputStream(packed)) {
            byte[] zeros = new byte[rows / 16];
            for (int part = 0; part < 16 * Long.BYTES; part++) {
                zstd.write(zeros);
            }
        }
        try (RootAllocator memory = new RootAllocator();
                ArrowBuf values = memory.buffer(packed.size());
                WriteChannel out = new WriteChannel(FileChannel.open(
                        shell.path("in.arrows"), StandardOpenOption.CREATE, StandardOpenOption.WRITE))) {
            values.writeBytes(packed.toByteArray());
            MessageSerializer.serialize(out, new Schema(List.of(Field.nullable("a", new ArrowType.Int(64, true)))));
            try (ArrowRecordBatch batch = new ArrowRecordBatch(
                    rows,
                    List.of(new ArrowFieldNode(rows, 0)),
                    List.of(memory.getEmpty(), values),
                    new ArrowBodyCompression(CompressionType.ZSTD, BodyCompressionMethod.BUFFER))) {
                MessageSerializer.serialize(out, batch);
            }
            out.writeZeros(Integer.BYTES);
        }

        assertThat(run("read in.arrows then aggregate 'n = count(a)' 'total = sum(a)'"))
                .endsWith("n,total\n" + rows + ",0\n");
    }

    @Test
    void moreParquetColumnsThanTheHeapHoldsAreRefusedByName() throws IOException {
        String names = IntStream.range(0, 5000).mapToObj(column -> "c" + column).collect(Collectors.joining(","));
        shell.write("in.csv", names + "\n" + "1,".repeat(4999) + "1\n");
        Csv.read(shell.path("in.csv")).into(ParquetSink.to(shell.path("in.parquet")));

        assertThat(run("read in.parquet")).contains("in.parquet: reading 5000 columns at once", "Select fewer columns");
        assertThat(run("read in.parquet then select c7")).isEqualTo("c7\n1\n");
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "It needs a folder in which not even root can make a file.")
    void aTemporaryFolderThatCannotTakeSnappyIsNamedInOneLine() throws IOException {
        shell.write("in.csv", "a\n1\n");

        assertThat(run("read in.csv then write out.parquet --compression snappy", "-Djava.io.tmpdir=/proc"))
                .startsWith("dstream: Cannot load the compression library from")
                .hasLineCount(1);
    }
}

package io.dstream.testing.format;

import static io.dstream.testing.TableAssertions.assertRows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import io.dstream.ResourceException;
import io.dstream.Settings;
import io.dstream.sources.Compression;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Random;
import net.jpountz.xxhash.XXHashFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Compressed files that are valid but unusual. */
class CompressionLimitsTest {
    private static final String TABLE = "k,v\na,1\n";

    @TempDir
    Path folder;

    private static Pipeline read(Path file, long memory) {
        return Pipeline.from(Csv.read(file)).with(Settings.defaults().withMemory(memory));
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "bz2", "xz", "lz4"})
    void zerosAfterAMemberArePaddingAndOtherBytesAreDamage(String extension) throws IOException {
        Path file = folder.resolve("a.csv." + extension);
        ByteArrayOutputStream padded = new ByteArrayOutputStream();
        for (String text : new String[] {TABLE, "b,2\n"}) {
            try (OutputStream member = Compression.of(file).orElseThrow().compress(padded)) {
                member.write(text.getBytes(UTF_8));
            }
            padded.writeBytes(new byte[509]);
        }
        assertRows(Csv.read(Files.write(file, padded.toByteArray())), TABLE + "b,2\n");

        Files.writeString(file, "c,3\n", StandardOpenOption.APPEND);
        assertThatThrownBy(Csv.read(file)::memCopy).isInstanceOf(ResourceException.class);
    }

    @Test
    void aLongZstdWindowIsReadIfTheBudgetHoldsIt() throws IOException {
        Path file = folder.resolve("a.csv.zst");
        try (OutputStream out = new ZstdOutputStream(Files.newOutputStream(file))) {
            out.write(TABLE.getBytes(UTF_8));
        }
        byte[] frame = Files.readAllBytes(file);
        // The window descriptor of 2 to the 28th.
        frame[5] = (byte) ((28 - 10) << 3);
        Files.write(file, frame);

        assertRows(read(file, 256 << 20), TABLE);
        assertThatThrownBy(read(file, 255 << 20)::memCopy)
                .isInstanceOf(ResourceException.class)
                .hasMessageContainingAll("a.csv.zst", "zstd window", "128 MiB", "-Xmx");
    }

    @Test
    void aLargeXzDictionaryIsReadIfTheBudgetHoldsIt() throws IOException {
        Path file = folder.resolve("a.csv.xz");
        LZMA2Options options = new LZMA2Options(0);
        options.setDictSize(12 << 20);
        try (OutputStream out = new XZOutputStream(Files.newOutputStream(file), options)) {
            out.write(TABLE.getBytes(UTF_8));
        }

        assertRows(read(file, 24 << 20), TABLE);
        assertThatThrownBy(read(file, 16 << 20)::memCopy)
                .isInstanceOf(ResourceException.class)
                .hasMessageContainingAll("a.csv.xz", "xz dictionary takes 12.1 MiB", "-Xmx");
    }

    /** The lengths lie on both sides of those at which a count of literals takes another byte. */
    @ParameterizedTest
    @ValueSource(ints = {4, 9, 10, 11, 264, 265, 266, 65_535})
    void aLinkedLz4BlockRefersToTheOneBefore(int length) throws IOException {
        byte[] first = new byte[length];
        new Random(length).nextBytes(first);
        byte[] descriptor = {0x40, 0x40};
        ByteBuffer frame = ByteBuffer.allocate(length + 64).order(ByteOrder.LITTLE_ENDIAN);
        frame.putInt(0x184D2204).put(descriptor);
        frame.put((byte) (XXHashFactory.safeInstance().hash32().hash(descriptor, 0, 2, 0) >> 8));
        frame.putInt(length | Integer.MIN_VALUE).put(first);
        // Five literals, a match of four bytes that lie so far back, and twelve literals.
        int distance = Math.min(length + 5, 65_535);
        frame.putInt(21).put((byte) 0x50).put("hello".getBytes(UTF_8)).putShort((short) distance);
        frame.put((byte) 0xC0).put("twelve bytes".getBytes(UTF_8)).putInt(0);

        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        expected.writeBytes(first);
        expected.writeBytes("hello".getBytes(UTF_8));
        expected.write(first, length + 5 - distance, 4);
        expected.writeBytes("twelve bytes".getBytes(UTF_8));
        try (InputStream in =
                Compression.LZ4.decompress(new ByteArrayInputStream(Arrays.copyOf(frame.array(), frame.position())))) {
            assertThat(in.readAllBytes()).isEqualTo(expected.toByteArray());
        }
    }
}

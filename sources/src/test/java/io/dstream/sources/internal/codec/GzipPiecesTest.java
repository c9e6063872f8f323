package io.dstream.sources.internal.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dstream.Settings;
import io.dstream.internal.exec.Driver;
import io.dstream.sources.Compression;
import io.dstream.sources.internal.io.Input;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;

class GzipPiecesTest {
    private final Random random = new Random(8);
    private final ByteArrayOutputStream text = new ByteArrayOutputStream();
    private final ByteArrayOutputStream stored = new ByteArrayOutputStream();

    private void addMember(byte[] bytes, int level) throws IOException {
        text.write(bytes);
        try (GZIPOutputStream out = new GZIPOutputStream(stored) {
            {
                def.setLevel(level);
            }
        }) {
            out.write(bytes);
        }
    }

    private void addShortMembers() throws IOException {
        for (int member = 0; member < 40; member++) {
            byte[] bytes = new byte[member % 9 == 0 ? 0 : random.nextInt(40_000)];
            random.nextBytes(bytes);
            addMember(bytes, Deflater.NO_COMPRESSION);
        }
    }

    /** Enough text for the workers to come in, and then some members for them. */
    private void start() throws IOException {
        addMember(new byte[4 << 20], Deflater.BEST_SPEED);
        addShortMembers();
    }

    private static byte[] read(byte[] bytes, int threads) {
        return Driver.run(
                Settings.defaults().withThreads(threads),
                run -> Uncheck.get(() -> {
                    try (InputStream in = Input.of(bytes, "bytes")
                            .compressedBy(Compression.GZIP)
                            .open(run)) {
                        return in.readAllBytes();
                    }
                }));
    }

    private void assertReadWhole() throws IOException {
        addShortMembers();
        assertThat(read(stored.toByteArray(), 1)).isEqualTo(text.toByteArray());
        assertThat(read(stored.toByteArray(), 4)).isEqualTo(text.toByteArray());
    }

    @Test
    void shortMembersComeInOrder() throws IOException {
        start();
        assertReadWhole();
    }

    @Test
    void headerWithinAMemberIsNoCut() throws IOException {
        start();
        addMember(Arrays.copyOfRange(stored.toByteArray(), 0, 200_000), Deflater.NO_COMPRESSION);
        assertReadWhole();
    }

    @Test
    void longMemberIsReadInOrder() throws IOException {
        start();
        addMember(new byte[3 << 20], Deflater.BEST_SPEED);
        assertReadWhole();
    }

    @Test
    void paddingIsSkipped() throws IOException {
        start();
        stored.write(new byte[600_000]);
        assertReadWhole();
    }

    @Test
    void damageAndACutAreErrors() throws IOException {
        start();
        byte[] bytes = stored.toByteArray();
        byte[] cut = Arrays.copyOf(bytes, bytes.length - 3);
        bytes[bytes.length / 2]++;

        assertThatThrownBy(() -> read(bytes, 4)).isInstanceOf(UncheckedIOException.class);
        assertThatThrownBy(() -> read(cut, 4)).isInstanceOf(UncheckedIOException.class);
    }
}

package io.dstream.fuzz;

import static io.dstream.fuzz.Mutations.concat;
import static io.dstream.fuzz.Mutations.fixed;
import static io.dstream.fuzz.Mutations.littleEndian;
import static io.dstream.fuzz.Mutations.pick;
import static io.dstream.fuzz.Mutations.varint;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import io.dstream.Schema;
import io.dstream.sinks.saved.Save;
import io.dstream.sources.saved.Load;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32C;

/** Takes a {@code .dstream} file of one block apart, and puts it together with changes and with sound checksums. */
final class SavedFiles {
    private static final int HEADER_BYTES = 16;
    private static final int ENTRY_BYTES = 28;
    private static final int MAGIC_BYTES = 8;
    private static final TextMutations TYPE =
            TextMutations.of("< > ( ) , : \" int8 string ns a:bool,", "list<_> record<a:_> list<record<a:_>>");

    private final Random random;
    private final byte[] header;
    private final Schema schema;
    private final List<byte[]> parts = new ArrayList<>();
    private final List<byte[]> ranges = new ArrayList<>();

    private SavedFiles(byte[] sound, Schema schema, Random random) {
        this.random = random;
        this.header = Arrays.copyOf(sound, HEADER_BYTES);
        this.schema = schema;
        int count = schema.size() + (schema.isSegmented() ? 1 : 0);
        ByteBuffer file = littleEndian(sound);
        int start = HEADER_BYTES + count * ENTRY_BYTES;
        for (int entry = HEADER_BYTES; parts.size() < count; entry += ENTRY_BYTES) {
            byte[] stored = Arrays.copyOfRange(sound, start, start + file.getInt(entry));
            int plainLength = file.getInt(entry + 4);
            parts.add(plainLength > stored.length ? Zstd.decompress(stored, plainLength) : stored);
            ranges.add(Arrays.copyOfRange(sound, entry + 12, entry + ENTRY_BYTES));
            start += stored.length;
        }
    }

    static Runnable prepare(Path folder, Random random) throws IOException {
        Path file = folder.resolve("a.dstream");
        Pipeline table = Pipeline.from(Tables.random(random)).with(Tables.SETTINGS);
        table = random.nextInt(4) == 0 ? table.sizeChunk(5) : table;
        long rows = table.into(Save.to(file));
        Files.write(file, new SavedFiles(Files.readAllBytes(file), table.schema(), random).changed(rows));
        return () -> Tables.use(Load.from(file), random);
    }

    private byte[] changed(long rows) {
        if (random.nextInt(3) > 0) {
            int index = random.nextInt(parts.size());
            parts.set(index, Mutations.of(parts.get(index), random));
        }
        byte[] directory = {};
        byte[] body = {};
        for (int index = 0; index < parts.size(); index++) {
            byte[] plain = parts.get(index);
            byte[] squeezed = seldomChanged(Zstd.compress(plain));
            byte[] stored = squeezed.length < plain.length ? squeezed : plain;
            directory = concat(directory, int32(stored.length), int32(plain.length), crc(stored), ranges.get(index));
            body = concat(body, stored);
        }
        byte[] entry = concat(int32(rows), int32(directory.length + body.length), crc(directory));
        byte[] footer = seldomChanged(concat(columns(), varint(seldomChanged(1000)), entry));
        byte[] trailer = concat(int32(footer.length), crc(footer));
        return concat(header, directory, body, footer, trailer, crc(trailer), Arrays.copyOf(header, MAGIC_BYTES));
    }

    private byte[] columns() {
        byte[] bytes = varint(schema.size());
        for (int position = 0; position < schema.size(); position++) {
            Schema types = random.nextInt(12) == 0 ? Tables.ALL.schema() : null;
            String type = (types == null ? schema.field(position) : pick(random, types.fields()))
                    .type()
                    .toString();
            bytes = concat(
                    bytes,
                    text(schema.field(position).name()),
                    text(random.nextInt(20) == 0 ? TYPE.mutate(type, random) : type));
        }
        return concat(bytes, schema.isSegmented() ? new byte[] {1, 0} : new byte[] {0});
    }

    private byte[] seldomChanged(byte[] bytes) {
        return random.nextInt(20) == 0 ? Mutations.of(bytes, random) : bytes;
    }

    private long seldomChanged(long number) {
        return random.nextInt(40) == 0 ? Mutations.number(number, random) : number;
    }

    private byte[] int32(long number) {
        return fixed(seldomChanged(number), Integer.BYTES);
    }

    private static byte[] text(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return concat(varint(bytes.length), bytes);
    }

    private static byte[] crc(byte[] bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes);
        return fixed(crc.getValue(), Integer.BYTES);
    }
}

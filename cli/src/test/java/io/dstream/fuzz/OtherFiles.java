package io.dstream.fuzz;

import static io.dstream.fuzz.Mutations.pick;

import io.dstream.sinks.arrow.ArrowSink;
import io.dstream.sinks.bcols.BcolsSink;
import io.dstream.sinks.packed.PackedSink;
import io.dstream.sources.Compression;
import io.dstream.sources.arrow.Arrow;
import io.dstream.sources.bcols.Bcols;
import io.dstream.sources.bcols.internal.Dtype;
import io.dstream.sources.packed.Packed;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** Arrow, Bcols and packed files. */
final class OtherFiles {
    private OtherFiles() {}

    static byte[] sample(String name) throws IOException {
        try (InputStream in = OtherFiles.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        }
    }

    static Runnable arrow(Path folder, Random random) throws IOException {
        Path file = folder.resolve("a.arrow");
        if (random.nextInt(3) == 0) {
            Files.write(file, sample("dictionaries.arrows"));
        } else {
            ArrowSink sink = ArrowSink.to(file);
            Tables.random(random).into(pick(random, List.of(sink, sink.streamFormat(), sink.lz4(), sink.zstd())));
        }
        mutateBytes(file, random);
        return () -> Tables.use(Arrow.read(file), random);
    }

    static Runnable bcols(Path folder, Random random) throws IOException {
        Path table = folder.resolve("table");
        Pipeline rows = Pipeline.from(Tables.random(type -> Dtype.of(type).isPresent(), random))
                .dropNA();
        String column = pick(random, rows.schema().names());
        int choice = random.nextInt(4);
        rows.into(choice == 0 ? BcolsSink.to(table).snappy() : BcolsSink.to(table));
        Path gzipped = table.resolve(column + ".bin.gz");
        switch (choice) {
            case 0 -> mutateBytes(table.resolve(column + ".bin.sz"), random);
            case 1 -> mutateBytes(gzipped, random);
            case 2 -> mutateInsideGzip(gzipped, random);
            default -> TextMutations.JSON.rewrite(table.resolve("dtypes.json"), random);
        }
        return () -> Tables.use(Bcols.read(table), random);
    }

    static Runnable packed(Path folder, Random random) throws IOException {
        Path file = folder.resolve("a.packed");
        Pipeline.from(Tables.ALL).select("k", "x", "b").into(PackedSink.to(file));
        if (random.nextInt(5) == 0) {
            mutateBytes(file, random);
        } else {
            TextMutations.JSON.rewrite(folder.resolve("a.packed.json"), random);
        }
        return () -> Tables.use(Packed.read(file), random);
    }

    private static void mutateBytes(Path file, Random random) throws IOException {
        Files.write(file, Mutations.of(Files.readAllBytes(file), random));
    }

    private static void mutateInsideGzip(Path file, Random random) throws IOException {
        byte[] plain;
        try (InputStream in = Compression.GZIP.decompress(Files.newInputStream(file))) {
            plain = in.readAllBytes();
        }
        try (OutputStream out = Compression.GZIP.compress(Files.newOutputStream(file))) {
            out.write(Mutations.of(plain, random));
        }
    }
}

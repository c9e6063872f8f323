package io.dstream.fuzz;

import static io.dstream.fuzz.Mutations.concat;
import static io.dstream.fuzz.Mutations.pick;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.dstream.sinks.parquet.ParquetCodec;
import io.dstream.sinks.parquet.ParquetSink;
import io.dstream.sources.parquet.Parquet;
import io.dstream.sources.parquet.internal.metadata.ParquetFormat;
import io.dstream.transforms.Pipeline;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** Changes the pages of one column or the footer, and mends the offsets and checksums that would give it away. */
final class ParquetFiles {
    private static final byte[] MAGIC = ParquetFormat.MAGIC.getBytes(US_ASCII);

    private ParquetFiles() {}

    static Runnable prepare(Path folder, Random random) throws IOException {
        Path file = folder.resolve("a.parquet");
        byte[] bytes = sound(file, random);
        Files.write(file, random.nextInt(10) == 0 ? Mutations.of(bytes, random) : changed(bytes, random));
        return () -> {
            Pipeline rows = Pipeline.from(Parquet.read(file));
            // A filter has the statistics read.
            String first =
                    rows.schema().size() == 0 ? "" : rows.schema().field(0).name();
            Tables.use(first.matches("[ikuxfd]") && random.nextBoolean() ? rows.filter(first + " > 1") : rows, random);
        };
    }

    private static byte[] sound(Path file, Random random) throws IOException {
        if (random.nextBoolean()) {
            return OtherFiles.sample(random.nextInt(4) == 0 ? "groups.parquet" : "encodings.parquet");
        }
        ParquetCodec codec = random.nextBoolean() ? ParquetCodec.NONE : pick(random, List.of(ParquetCodec.values()));
        Tables.random(random).into(ParquetSink.to(file).codec(codec));
        return Files.readAllBytes(file);
    }

    private static byte[] changed(byte[] sound, Random random) throws IOException {
        int footerEnd = sound.length - Integer.BYTES - MAGIC.length;
        int footerStart = footerEnd - Mutations.littleEndian(sound).getInt(footerEnd);
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(sound, footerStart, footerEnd));
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        body.write(sound, 0, footerStart);
        int choice = random.nextInt(10);
        if (choice < 6) {
            appendChangedPages(sound, pick(random, pick(random, footer.row_groups).columns).meta_data, body, random);
        } else if (choice < 9) {
            do {
                ThriftMutations.change(
                        random.nextBoolean() || footer.schema.isEmpty() ? footer : pick(random, footer.schema), random);
            } while (random.nextBoolean());
        }
        byte[] encoded = ParquetFormat.encode(footer);
        encoded = choice == 9 ? Mutations.of(encoded, random) : encoded;
        return concat(body.toByteArray(), encoded, Mutations.fixed(encoded.length, Integer.BYTES), MAGIC);
    }

    /** The column moves to the end of the file, where it may have any length. */
    private static void appendChangedPages(
            byte[] sound, ColumnMetaData column, ByteArrayOutputStream body, Random random) throws IOException {
        long start = column.dictionary_page_offset > 0 ? column.dictionary_page_offset : column.data_page_offset;
        ByteArrayInputStream pages = new ByteArrayInputStream(sound, (int) start, (int) column.total_compressed_size);
        column.setData_page_offset(body.size()).setDictionary_page_offset(0);
        while (pages.available() > 0) {
            PageHeader header = Util.readPageHeader(pages);
            byte[] page = pages.readNBytes(header.compressed_page_size);
            header.unsetCrc();
            boolean isChanged = pages.available() == 0 || random.nextInt(3) == 0;
            if (isChanged && random.nextInt(3) == 0) {
                ThriftMutations.change(header, random);
            } else if (isChanged) {
                page = Mutations.of(page, random);
                if (header.uncompressed_page_size == header.compressed_page_size) {
                    header.setUncompressed_page_size(page.length);
                }
                header.setCompressed_page_size(page.length);
            }
            body.writeBytes(concat(ParquetFormat.encode(header), page));
        }
    }
}

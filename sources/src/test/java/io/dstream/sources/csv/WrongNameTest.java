package io.dstream.sources.csv;

import static io.dstream.sources.csv.Reads.assertFails;
import static io.dstream.sources.csv.Reads.assertReads;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.dstream.sources.Compression;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WrongNameTest {
    @ParameterizedTest
    @EnumSource(Compression.class)
    void compressedTextIsNamedWithARemedyThatWorks(Compression format, @TempDir Path folder) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = format.compress(bytes)) {
            out.write("a,b\n1,2\n".getBytes(UTF_8));
        }
        Csv csv = Reads.bytes(bytes.toByteArray());
        Csv file = Csv.read(Files.write(folder.resolve("a.csv"), bytes.toByteArray()));
        Csv stream = Csv.read(new ByteArrayInputStream(bytes.toByteArray()), "a.csv.gz");

        assertFails(file, format.name().toLowerCase(Locale.ROOT), "withFormat(\"csv.", "end its name with .csv.");
        assertFails(file.encoding(Charset.forName("windows-1252")), "withFormat(\"csv.");
        assertFails(stream, "Read it with compression(Compression." + format + ").");
        assertReads(csv.compression(format), "a:int64|b:int64\n1|2\n");
    }

    @Test
    void otherBinaryFilesAreNamed() throws IOException {
        assertFails(Reads.bytes(zip("a.csv")), "zip archive");
        assertFails(Reads.bytes(zip("[Content_Types].xml")), "Excel");
        assertFails(Reads.bytes("PAR1\u0015\0".getBytes(ISO_8859_1)), "withFormat(\"parquet\")");
        assertFails(Reads.bytes("ARROW1\0\0".getBytes(ISO_8859_1)), "withFormat(\"arrow\")");
        assertFails(Reads.bytes("SQLite format 3\0".getBytes(ISO_8859_1)), "jdbc:sqlite:");
    }

    @Test
    void textMayStartLikeThem() {
        assertReads("PAR1,BZh9\n1,2\n", "PAR1:int64|BZh9:int64\n1|2\n");
        assertReads("BZh9,PK\n1,2\n", "BZh9:int64|PK:int64\n1|2\n");
    }

    private static byte[] zip(String entry) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry(entry));
        }
        return bytes.toByteArray();
    }
}

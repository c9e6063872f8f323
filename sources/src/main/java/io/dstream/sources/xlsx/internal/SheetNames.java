package io.dstream.sources.xlsx.internal;

import io.dstream.Run;
import io.dstream.internal.shield.ShieldedFiles;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Looks into a workbook that is about to be replaced. Unlike a {@link Workbook}, it does not make the file an input of the run. */
public final class SheetNames {
    private SheetNames() {}

    /** Returns the names of all sheets, or none if the file is no workbook. */
    public static List<String> of(Path file, Run run) {
        try {
            return ShieldedFiles.isRegularFile(file) ? ShieldedFiles.reading(file, () -> read(file, run)) : List.of();
        } catch (IOException | IllegalArgumentException noWorkbook) {
            return List.of();
        }
    }

    private static List<String> read(Path file, Run run) throws IOException {
        List<String> names = new ArrayList<>();
        try (SeekableByteChannel channel = Files.newByteChannel(file);
                ZipFile zip = ZipFile.builder().setSeekableByteChannel(channel).get()) {
            for (ZipArchiveEntry entry : zip.getEntries("xl/workbook.xml")) {
                try (XmlPart xml = new XmlPart(zip.getInputStream(entry), run)) {
                    while (xml.find("sheet")) {
                        names.add(xml.attribute("name"));
                    }
                }
            }
        } catch (XMLStreamException malformed) {
            throw new IOException(malformed);
        }
        return names;
    }
}

package io.dstream.sources.xlsx.internal;

import io.dstream.DataException;
import io.dstream.PlanException;
import io.dstream.Remedy;
import io.dstream.Run;
import io.dstream.internal.shield.ShieldedFiles;
import io.dstream.internal.text.Messages;
import io.dstream.sources.internal.io.ZipEntryInput;
import io.dstream.sources.internal.zip.ZipArchive;
import io.dstream.spi.Diagnostic;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** The parts of a workbook, as its relationships name them. */
final class Workbook {
    private static final String COMPOUND_FILE = "d0cf11e0";

    record Sheet(String name, String part, boolean isHidden) {}

    private record Relationship(String id, String type, String part) {}

    /** Whether days count from 1904, as on old Macs. */
    final boolean countsFrom1904;

    private final ZipArchive archive;
    private final Run run;
    private final Map<String, String> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<Relationship> relationships;
    private final List<Sheet> sheets = new ArrayList<>();

    Workbook(Path file, Run run) throws IOException, XMLStreamException {
        requireArchive(file);
        this.archive = new ZipArchive(file);
        this.run = run;
        archive.names().forEach(name -> entries.put(name, name));
        String main = entries.containsKey("_rels/.rels") ? partOf("officeDocument", relationshipsOf("")) : null;
        if (main == null || !main.endsWith(".xml")) {
            throw new DataException(Messages.aboutFile(file, " is a zip archive, but not an xlsx workbook."));
        }
        this.relationships = relationshipsOf(main);
        boolean from1904 = false;
        try (XmlPart xml = open(main)) {
            for (String element = xml.next(); element != null; element = xml.next()) {
                if (element.equals("workbookPr")) {
                    from1904 |= xml.attribute("date1904").matches("1|true");
                } else if (element.equals("sheet")) {
                    addSheet(xml);
                }
            }
        }
        this.countsFrom1904 = from1904;
    }

    private static void requireArchive(Path file) throws IOException {
        if (Files.exists(file) && !ShieldedFiles.isRegularFile(file)) {
            throw new IOException("it is a folder or a pipe, and xlsx needs a file");
        }
        try (InputStream start = ShieldedFiles.newInputStream(file)) {
            if (Arrays.equals(start.readNBytes(Integer.BYTES), HexFormat.of().parseHex(COMPOUND_FILE))) {
                throw new DataException(Messages.aboutFile(
                        file, " has a password, or is of the old xls format. Save it as plain xlsx."));
            }
        }
    }

    /** Leaves out the sheets that are charts or macros. */
    private void addSheet(XmlPart xml) {
        for (Relationship target : relationships) {
            if (target.id.equals(xml.attribute("id")) && target.type.endsWith("/worksheet")) {
                sheets.add(new Sheet(
                        XmlPart.unescape(xml.attribute("name")),
                        target.part,
                        xml.attribute("state").matches("hidden|veryHidden")));
            }
        }
    }

    private List<Relationship> relationshipsOf(String part) throws IOException, XMLStreamException {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        List<Relationship> found = new ArrayList<>();
        try (XmlPart xml = open(folder + "_rels/" + part.substring(folder.length()) + ".rels")) {
            while (xml.find("Relationship")) {
                String target = xml.attribute("Target");
                String whole = target.startsWith("/") ? target.substring(1) : folder + target;
                found.add(new Relationship(
                        xml.attribute("Id"),
                        xml.attribute("Type"),
                        whole.replaceAll("(?<=^|/)([^/]+/\\.\\./|\\./)", "")));
            }
        }
        return found;
    }

    /** Returns the first part of a type that the archive has. Some writers name parts that they leave out. */
    private @Nullable String partOf(String type, List<Relationship> among) {
        return among.stream()
                .filter(target -> target.type.endsWith("/" + type) && entries.containsKey(target.part))
                .map(Relationship::part)
                .findFirst()
                .orElse(null);
    }

    XmlPart open(String part) throws IOException, XMLStreamException {
        String entry = entries.get(part);
        if (entry == null) {
            throw new XMLStreamException("it lacks the part " + part);
        }
        return new XmlPart(new ZipEntryInput(archive, entry).open(run), run);
    }

    /** Returns the sheet of a name, or else the first that shows, and then tells of any others. */
    Sheet sheet(@Nullable String name, Consumer<Diagnostic> notices) {
        if (name != null) {
            return sheets.stream()
                    .filter(sheet -> sheet.name.equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> new PlanException(Messages.aboutFile(
                            archive.path(),
                            ": ",
                            Messages.unknown(
                                    "sheet",
                                    name,
                                    sheets.stream().map(Sheet::name).toList()))));
        }
        List<Sheet> shown = sheets.stream().filter(sheet -> !sheet.isHidden).toList();
        if (shown.isEmpty()) {
            throw new DataException(Messages.aboutFile(archive.path(), " shows no sheet of cells."));
        }
        if (shown.size() > 1) {
            notices.accept(Messages.aboutFile(
                    archive.path(),
                    ": only the sheet " + Messages.quote(shown.get(0).name) + " is read, and not "
                            + Messages.list(
                                    shown.stream().skip(1).map(Sheet::name).toList()) + ". To choose, use ",
                    Remedy.of("sheet"),
                    "."));
        }
        return shown.get(0);
    }

    /** Returns the format of each style that a cell may have. */
    List<CellFormat> formats() throws IOException, XMLStreamException {
        String part = partOf("styles", relationships);
        if (part == null) {
            return List.of();
        }
        Map<String, CellFormat> custom = new HashMap<>();
        List<CellFormat> formats = new ArrayList<>();
        try (XmlPart xml = open(part)) {
            for (String list = xml.next(); list != null; list = xml.next()) {
                if (!list.equals("numFmts") && !list.equals("cellXfs")) {
                    continue;
                }
                for (String element = xml.nextWithin(list); element != null; element = xml.nextWithin(list)) {
                    String id = xml.attribute("numFmtId");
                    if (element.equals("numFmt")) {
                        custom.put(id, CellFormat.of(xml.attribute("formatCode")));
                    } else if (element.equals("xf")) {
                        formats.add(custom.getOrDefault(id, CellFormat.builtIn(id)));
                    }
                }
            }
        }
        return formats;
    }

    void readSharedStrings(SharedStrings strings) throws IOException, XMLStreamException {
        String part = partOf("sharedStrings", relationships);
        if (part == null) {
            return;
        }
        try (XmlPart xml = open(part)) {
            while (xml.find("si")) {
                strings.add(xml.richText("si"));
            }
        }
    }
}

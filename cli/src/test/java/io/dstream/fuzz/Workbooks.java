package io.dstream.fuzz;

import static io.dstream.fuzz.Mutations.pick;

import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.sinks.xlsx.XlsxSink;
import io.dstream.sources.xlsx.Xlsx;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** Workbooks with one part changed under a sound checksum, or with a damaged archive. */
final class Workbooks {
    private static final TextMutations XML = TextMutations.of(
            "<c/> <row/> <f/> <v>1</v> &amp; &#0; _xD800_ s b d e str inlineStr ../ [h] <![CDATA[x]]> <!--x--> <?x?>",
            "<v>_</v> <is>_</is> <t>_</t> <c>_</c> <row>_</row> <rPh>_</rPh>");

    private static final List<String> PARTS = List.of(
            "xl/worksheets/sheet1.xml",
            "xl/worksheets/sheet1.xml",
            "xl/styles.xml",
            "xl/workbook.xml",
            "xl/_rels/workbook.xml.rels");

    private Workbooks() {}

    static Runnable prepare(Path folder, Random random) throws IOException {
        Path file = folder.resolve("a.xlsx");
        DataFrame table = Tables.random(random);
        table.into(XlsxSink.to(file));
        if (random.nextInt(3) == 0) {
            Files.write(file, Mutations.of(Files.readAllBytes(file), random));
        } else {
            try (FileSystem zip = FileSystems.newFileSystem(file)) {
                XML.rewrite(zip.getPath(pick(random, PARTS)), random);
            }
        }
        return () -> {
            Xlsx sheet = Xlsx.read(file);
            for (Field field : TextFiles.declared(table, random)) {
                sheet = sheet.type(field.name(), field.type());
            }
            Tables.use(sheet, random);
        };
    }
}

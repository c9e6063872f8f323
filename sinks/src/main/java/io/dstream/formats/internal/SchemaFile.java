package io.dstream.formats.internal;

import io.dstream.Column;
import io.dstream.DataFrame;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.sources.csv.Csv;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads a schema from a table of the {@code name} and the {@code type} of each column. */
public final class SchemaFile {
    private SchemaFile() {}

    public static Schema read(Path file) {
        FormatOptions asText = new FormatOptions() {
            @Override
            public Csv csv(Csv plain) {
                return plain.header().keepAllRows().allText();
            }
        };
        DataFrame table = FormatChoice.ofInputs(List.of(file), null)
                .read(List.of(file), new ReadRequest(asText))
                .memCopy();
        if (table.schema().find("name") < 0 || table.schema().find("type") < 0 || table.numObs() == 0) {
            throw invalid(file, "it needs the columns name and type, with a row for each column.");
        }
        Column names = table.column("name");
        Column types = table.column("type");
        try {
            List<Field> fields = new ArrayList<>();
            for (int row = 0; row < names.size(); row++) {
                if (names.isNull(row) || types.isNull(row)) {
                    throw new PlanException("row " + (row + 1) + " lacks a name or a type.");
                }
                fields.add(new Field(names.text(row), Type.parse(types.text(row))));
            }
            return Schema.of(fields);
        } catch (PlanException fault) {
            throw invalid(file, fault);
        }
    }

    private static PlanException invalid(Path file, Object problem) {
        return new PlanException(Messages.aboutFile(file, " is not a schema: ", problem));
    }
}

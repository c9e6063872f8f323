package io.dstream.sources.internal.union;

import io.dstream.DataException;
import io.dstream.Field;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.internal.text.Messages;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Holds the columns of an input against those that the user expects. Their order does not matter. */
public final class ExpectedColumns {
    private ExpectedColumns() {}

    /** Throws unless an input has the expected names, and no others. */
    public static void requireNames(Schema expected, List<String> found, String input) {
        BitSet missing = Request.allColumns(expected);
        List<String> extra = new ArrayList<>();
        for (String name : found) {
            int position = expected.find(name);
            if (position >= 0 && missing.get(position)) {
                missing.clear(position);
            } else {
                extra.add(name);
            }
        }
        List<String> faults = new ArrayList<>();
        if (!missing.isEmpty()) {
            faults.add("Missing: "
                    + Messages.list(
                            missing.stream().mapToObj(expected.names()::get).toList()) + ".");
        }
        if (!extra.isEmpty()) {
            faults.add("Not in the schema: " + Messages.list(extra) + ".");
        }
        if (!faults.isEmpty()) {
            throw new DataException(
                    Messages.aboutFile(input, " does not have the columns of the schema. " + String.join(" ", faults)));
        }
    }

    /** Throws unless an input has the expected names and types. */
    public static void require(Schema expected, List<Field> found, String input) {
        requireNames(expected, found.stream().map(Field::name).toList(), input);
        for (Field field : found) {
            Type type = expected.field(field.name()).type();
            // The schema step leaves out the unit of a time.
            if (!type.equals(field.type())
                    && !(field.type().hasUnit()
                            && type.toString().equals(field.type().name()))) {
                throw new TypeException(
                        Messages.visible(input) + ": column " + Messages.quote(field.name()) + " is " + field.type()
                                + ", but the schema has " + type + ".",
                        field);
            }
        }
    }
}

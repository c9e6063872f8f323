package io.dstream.transforms.internal.operator;

import io.dstream.Field;
import io.dstream.TypeException;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;

/** Words what steps say about one column, and gives them its name as data. */
public final class ColumnErrors {
    private ColumnErrors() {}

    /** Returns words with the quoted name of a column between them. */
    public static Diagnostic naming(String before, String column, String after) {
        return Diagnostic.of(before, Messages.quote(column), after).inColumn(column);
    }

    /** Returns the failure of a column whose type does not meet a need, such as {@code center needs numbers}. */
    public static TypeException wrongType(String need, Field field, String advice) {
        return new TypeException(
                naming(need + ", but ", field.name(), " is " + field.type().withArticle() + ". " + advice), field);
    }
}

package io.dstream.transforms.internal.operator.join;

import io.dstream.Chunk;
import io.dstream.Field;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.expr.Expr;
import io.dstream.internal.Inference;
import io.dstream.internal.text.Messages;
import io.dstream.internal.union.CommonType;
import io.dstream.transforms.internal.operator.CommonColumn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rules by which the keys and the names of two tables go together. */
public final class JoinColumns {
    private static final String SUFFIX = "_right";

    private JoinColumns() {}

    /**
     * Returns an expression over the right table whose encoded keys equal those of a left column exactly where the values
     * are equal. It is null for a value that the left type cannot hold, which can match nothing.
     */
    public static Expr matching(String step, Field left, Field right) {
        Expr key = Expr.col(right.name());
        Type type = left.type();
        if (type.equals(right.type())
                || (type.isInteger() && right.type().isInteger())
                || (type.isFloat() && right.type().isFloat())) {
            return key;
        }
        if (Inference.isUntyped(right)) {
            return CommonColumn.convert(right, type);
        }
        if (Inference.isUntyped(left)) {
            return Expr.lit(null).cast(type);
        }
        shared(step, left, right);
        return Expr.when(key.tryCast(type).eq(key), key.tryCast(type)).otherwise(null);
    }

    /** Returns a column for the keys of both sides, or throws if they cannot be compared. */
    public static Field shared(String step, Field left, Field right) {
        return CommonType.of(left, right)
                .orElseThrow(() -> new TypeException(
                        step + " cannot match " + describe(left) + " on the left with " + describe(right)
                                + " on the right. Convert one first, or declare its type.",
                        left.remark().isEmpty() ? right : left));
    }

    /** Tells whether a row has a null among its keys, and so matches nothing. */
    public static boolean hasNullKey(Chunk chunk, int[] keys, int row) {
        for (int key : keys) {
            if (chunk.column(key).isNull(row)) {
                return true;
            }
        }
        return false;
    }

    private static String describe(Field key) {
        return Messages.quote(key.name()) + " (" + key.type() + ")";
    }

    /** Returns the columns of the left table followed by some of the right one, with a prefix, and {@code _right} on names that clash. */
    public static Schema joined(Schema left, List<Field> right, String prefix) {
        Set<String> taken = new HashSet<>(left.names());
        Set<String> ofLeft = Set.copyOf(taken);
        right.forEach(field -> taken.add(prefix + field.name()));
        List<Field> fields = new ArrayList<>(left.fields());
        for (Field field : right) {
            String name = prefix + field.name();
            if (ofLeft.contains(name)) {
                do {
                    name += SUFFIX;
                } while (!taken.add(name));
            }
            fields.add(field.renamed(name));
        }
        return left.withFields(fields);
    }
}

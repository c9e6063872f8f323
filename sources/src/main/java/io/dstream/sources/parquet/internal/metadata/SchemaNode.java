package io.dstream.sources.parquet.internal.metadata;

import io.dstream.Field;
import io.dstream.Type;
import io.dstream.internal.Inference;
import java.util.List;

/**
 * A column, a field of a record or the element of a list.
 *
 * @param children the fields of a record, or the element of a list
 * @param leaves the leaves at or below it, of which there is at least one
 */
public record SchemaNode(Type type, NodeLevels levels, List<SchemaNode> children, List<Leaf> leaves) {
    public Field named(String name) {
        boolean isNullType = children.isEmpty() && leaves.get(0).storage().form() == LeafStorage.Form.NULL;
        String remark = leaves.stream()
                .map(Leaf::remark)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
        return Inference.remarking(remark).untyped(isNullType).field(name, type);
    }
}

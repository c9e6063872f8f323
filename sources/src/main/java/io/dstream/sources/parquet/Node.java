package io.dstream.sources.parquet;

import io.dstream.Field;
import io.dstream.Inference;
import io.dstream.Type;
import java.util.List;

/**
 * A column, a field of a record or the element of a list.
 *
 * @param children the fields of a record, or the element of a list
 * @param leaves the leaves at or below it, of which there is at least one
 */
record Node(Type type, Levels levels, List<Node> children, List<Leaf> leaves) {
    Field named(String name) {
        boolean isNullType = children.isEmpty() && leaves.get(0).storage().form() == Storage.Form.NULL;
        String remark = leaves.stream()
                .map(Leaf::remark)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
        return Inference.remarking(remark).untyped(isNullType).field(name, type);
    }
}

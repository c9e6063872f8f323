package io.dstream.transforms.internal.function.scalar.text;

import io.dstream.Type;
import io.dstream.internal.convert.JsonPath;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Casts;

/** {@code json_extract_string}: a value out of JSON text. */
public record JsonExtractKernel(JsonPath path, boolean orNull) implements Kernel {
    public static BoundExpr bind(CallArguments call) {
        JsonPath path = new JsonPath(call.constantText(1, "path", "$.items[0].price"));
        // A reader may have made records or lists of such text, and those print as JSON.
        BoundExpr value = call.get(0).bound();
        BoundExpr text = value.type().isNested() ? Casts.exact(value, Type.STRING) : call.text(0);
        return CallExpr.of(Type.STRING, new JsonExtractKernel(path, call.choosesNull(2)), text);
    }

    @Override
    public boolean canFail() {
        return !orNull;
    }

    @Override
    public void run(KernelCall batch) {
        ValueVector text = batch.argument(0);
        for (int row = 0; row < batch.size(); row++) {
            boolean matters = batch.matters(row);
            if (!matters || !path.extract(text.bytes(), text.start(row), text.end(row), batch.strings())) {
                if (matters && !orNull) {
                    throw batch.failure(
                            row, text.shown(row) + " is not JSON. To make such text null, add the argument 'null'.");
                }
                batch.strings().appendNull();
            }
        }
    }
}

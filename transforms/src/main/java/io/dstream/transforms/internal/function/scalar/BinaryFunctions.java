package io.dstream.transforms.internal.function.scalar;

import io.dstream.PlanException;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Hex;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.expr.ValueVector;
import io.dstream.transforms.internal.function.type.CallArguments;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The functions that give or take hexadecimal digits. */
public final class BinaryFunctions {
    private BinaryFunctions() {}

    public static BoundExpr binary(CallArguments call) {
        return call.get(0).typedAs(Type.BINARY).require(TypeRules::isBinary, call.function(), "a binary value");
    }

    public static void toHex(KernelCall batch) {
        ValueVector binary = batch.argument(0);
        StringColumnBuffer out = batch.strings();
        for (int row = 0; row < batch.size(); row++) {
            byte[] target = out.reserve(2L * binary.length(row));
            out.finishRow(Hex.encode(binary.bytes(), binary.start(row), binary.end(row), target, out.position()));
        }
    }

    public static BoundExpr bindDigest(CallArguments call, String algorithm) {
        BoundExpr bytes = call.get(0)
                .require(type -> TypeRules.isText(type) || TypeRules.isBinary(type), call.function(), "text or binary");
        try {
            MessageDigest digest = MessageDigest.getInstance(algorithm);
            return CallExpr.infallible(Type.STRING, batch -> digest(digest, batch), bytes);
        } catch (NoSuchAlgorithmException disabled) {
            throw new PlanException("This JVM has no " + algorithm + ".");
        }
    }

    private static void digest(MessageDigest digest, KernelCall batch) {
        ValueVector values = batch.argument(0);
        StringColumnBuffer out = batch.strings();
        byte[] sum = new byte[digest.getDigestLength()];
        try {
            for (int row = 0; row < batch.size(); row++) {
                if (batch.matters(row)) {
                    digest.update(values.bytes(), values.start(row), values.length(row));
                    digest.digest(sum, 0, sum.length);
                    out.finishRow(Hex.encode(sum, 0, sum.length, out.reserve(2L * sum.length), out.position()));
                } else {
                    out.appendNull();
                }
            }
        } catch (DigestException tooLittleRoom) {
            throw new AssertionError(tooLittleRoom);
        }
    }

    public static void fromHex(KernelCall batch) {
        ValueVector text = batch.argument(0);
        StringColumnBuffer out = batch.strings();
        byte[] bytes = text.bytes();
        for (int row = 0; row < batch.size(); row++) {
            int end = text.end(row);
            int start = text.start(row) + (Hex.hasPrefix(bytes, text.start(row), end) ? Hex.PREFIX_LENGTH : 0);
            if (Hex.isDigitPairs(bytes, start, end)) {
                byte[] target = out.reserve((end - start) / 2);
                out.finishRow(Hex.decode(bytes, start, end, target, out.position()));
            } else if (batch.matters(row)) {
                throw batch.failure(row, text.shown(row) + " is not two hexadecimal digits for each byte.");
            } else {
                out.appendNull();
            }
        }
    }
}

package io.dstream.transforms.internal.function.scalar.time;

import io.dstream.PlanException;
import io.dstream.StringColumnBuffer;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.internal.time.Strftime;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.KernelCall;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.type.CallArguments;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code strftime}: a time as text, by the directives that {@code parse_timestamp} reads. */
public final class StrftimeKernel implements Kernel {
    private static final int MAX_LENGTH = 200;

    private final StrftimeDirective[] directives;
    private final @Nullable ZoneOffsets zone;
    private final int room;

    private StrftimeKernel(StrftimeDirective[] directives, @Nullable ZoneOffsets zone) {
        this.directives = directives;
        this.zone = zone;
        room = Stream.of(directives).mapToInt(StrftimeDirective::room).sum();
    }

    public static BoundExpr bind(CallArguments call) {
        boolean hasZone = call.size() > 2;
        BoundExpr time = TypeRules.isTimeOfDay(call.get(0).type()) && !hasZone
                ? call.get(0).bound()
                : ZoneConversions.moment(call, hasZone, "x, 'pattern'");
        String pattern = call.constantText(1, "pattern", "%d.%m.%Y");
        if (!pattern.contains("%") || pattern.length() > MAX_LENGTH) {
            throw new PlanException(Messages.quote(pattern) + " is not a pattern for strftime. Write one as"
                    + " '%d.%m.%Y %H:%M', in at most " + MAX_LENGTH + " characters.");
        }
        ZoneOffsets zone = hasZone ? ZoneOffsets.of(call, 2) : null;
        StrftimeDirective[] directives = Strftime.tokens(pattern).stream()
                .map(token -> StrftimeDirective.of(token, call.get(0).with(time), String.valueOf(zone)))
                .toArray(StrftimeDirective[]::new);
        return CallExpr.infallible(Type.STRING, new StrftimeKernel(directives, zone), time);
    }

    @Override
    public void run(KernelCall batch) {
        Reading time = new Reading(batch.argument(0));
        StringColumnBuffer out = batch.strings();
        for (int row = 0; row < batch.size(); row++) {
            int position = out.position();
            if (batch.matters(row)) {
                time.moveTo(row);
                int offset = zone == null ? 0 : zone.offsetAt(time.second());
                time.addSeconds(offset);
                byte[] target = out.reserve(room);
                for (StrftimeDirective directive : directives) {
                    position = directive.print(time, offset, target, position);
                }
            }
            out.finishRow(position);
        }
    }
}

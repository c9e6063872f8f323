package io.dstream.stats.internal.encode;

import io.dstream.Chunk;
import io.dstream.Column;
import io.dstream.Dstream;
import io.dstream.Field;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Schema;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.operator.SliceOperator;
import io.dstream.transforms.step.Projection;
import io.dstream.transforms.step.ScanStage;
import io.dstream.transforms.step.Transform;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies rules on the caller's thread, so that there is one table of levels however many threads read. */
public final class EncodeStage implements ScanStage {
    private final Schema input;
    private final List<Placed> rules = new ArrayList<>();
    private final Projection output;
    private final int width;

    /** A rule, and the range of its results among the computed columns. */
    private record Placed(EncodingRule rule, int from, int to) {}

    public EncodeStage(Schema input, List<EncodingRule> all) {
        this.input = input;
        Projection.Builder builder = Projection.from(input);
        BitSet encoded = new BitSet();
        int computed = 0;
        for (EncodingRule rule : all) {
            int position = input.position(rule.column());
            if (encoded.get(position)) {
                throw encodedTwice(rule.column());
            }
            encoded.set(position);
            List<Field> fields = rule.plan(input);
            builder.replace(position, fields.get(0));
            fields.subList(1, fields.size()).forEach(field -> builder.addAfter(position, field));
            rules.add(new Placed(rule, computed, computed + fields.size()));
            computed += fields.size();
        }
        this.output = builder.build();
        this.width = computed;
    }

    public static PlanException encodedTwice(String column) {
        return new PlanException(
                Diagnostic.of("The column " + Messages.quote(column) + " is encoded twice. Use two encode steps.")
                        .inColumn(column));
    }

    @Override
    public Schema schema() {
        return output.schema();
    }

    @Override
    public BitSet needs(BitSet wanted) {
        BitSet needed = output.needs(wanted);
        rulesFor(wanted).forEach(placed -> needed.or(placed.rule().reads(input)));
        return needed;
    }

    private List<Placed> rulesFor(BitSet wanted) {
        BitSet computed = output.computedAmong(wanted);
        return rules.stream()
                .filter(placed -> !computed.get(placed.from(), placed.to()).isEmpty())
                .toList();
    }

    @Override
    public long rowsNeeded(long rowsWanted) {
        return rowsWanted;
    }

    @Override
    public Dstream open(Dstream rows, Request request) {
        List<Placed> used = rulesFor(request.columns());
        List<EncodingRule.Coder> coders = used.stream()
                .map(placed -> placed.rule().open(input, request.run()))
                .toList();
        Column[] computed = new Column[width];
        return new Transform(SliceOperator.forCells(rows, width, request.run()), schema()) {
            private long rowsBefore;

            @Override
            protected @Nullable Chunk produce() {
                Chunk chunk = nextInput();
                if (chunk == null) {
                    coders.forEach(EncodingRule.Coder::finish);
                    return null;
                }
                for (int index = 0; index < used.size(); index++) {
                    Column[] results = coders.get(index).encode(chunk, rowsBefore);
                    System.arraycopy(results, 0, computed, used.get(index).from(), results.length);
                }
                rowsBefore += chunk.size();
                return output.apply(chunk, computed);
            }

            @Override
            protected void forget() {
                rowsBefore = 0;
            }
        };
    }
}

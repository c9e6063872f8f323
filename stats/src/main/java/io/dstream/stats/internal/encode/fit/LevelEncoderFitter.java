package io.dstream.stats.internal.encode.fit;

import io.dstream.Chunk;
import io.dstream.DataException;
import io.dstream.Dstream;
import io.dstream.PlanException;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.Driver;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.stats.internal.encode.EncodingRule.Fitted;
import io.dstream.stats.internal.encode.fit.EncoderSpec.Kind;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fits the encoders that count levels, all in one pass. */
public final class LevelEncoderFitter {
    private final Map<String, LevelCounter> tallies = new LinkedHashMap<>();
    private final BitSet reads = new BitSet();
    private final @Nullable TargetReader target;
    private final Run run;

    private LevelEncoderFitter(
            Schema schema, Map<String, EncoderSpec> columns, @Nullable String targetName, int folds, Run run) {
        this.run = run;
        Collection<EncoderSpec> encoders = columns.values();
        boolean isBinary = encoders.stream().anyMatch(encoder -> encoder.kind() == Kind.WEIGHT_OF_EVIDENCE);
        int targetPosition = targetName == null ? -1 : schema.position(targetName);
        target = encoders.stream().anyMatch(encoder -> encoder.kind().usesTarget())
                ? new TargetReader(schema, targetPosition, isBinary, folds)
                : null;
        columns.forEach((column, encoder) -> {
            int position = schema.position(column);
            if (encoder.kind().usesTarget() && position == targetPosition) {
                throw new PlanException(
                        Diagnostic.of(Messages.quote(column) + " is the target, so it cannot learn from itself.")
                                .inColumn(column));
            }
            tallies.put(
                    column,
                    new LevelCounter(schema, position, encoder, encoder.kind().usesTarget() ? target : null, run));
            reads.set(position);
        });
        if (target != null) {
            reads.set(targetPosition);
        }
    }

    public static Map<String, Fitted> fit(
            Source rows, Map<String, EncoderSpec> columns, @Nullable String target, int folds) {
        return Driver.run(rows.settings(), run -> {
            run.expectResets();
            LevelEncoderFitter fit = new LevelEncoderFitter(rows.draftSchema(run), columns, target, folds, run);
            try (Dstream scan = rows.scan(new Request(run, fit.reads))) {
                return fit.read(scan);
            }
        });
    }

    private Map<String, Fitted> read(Dstream scan) {
        while (scan.next()) {
            Chunk chunk = scan.chunk();
            if (target != null) {
                target.read(chunk);
            }
            tallies.values().forEach(tally -> tally.add(chunk));
            checkMemory();
        }
        if (target != null) {
            target.finish(run);
        }
        Map<String, Fitted> fitted = new HashMap<>();
        tallies.forEach((column, tally) -> fitted.put(column, tally.fit()));
        return fitted;
    }

    private void checkMemory() {
        long share = MemoryBudget.of(run).step();
        if (tallies.values().stream().mapToLong(LevelCounter::bytes).sum() > share) {
            String largest = tallies.entrySet().stream()
                    .max(Comparator.comparingLong(entry -> entry.getValue().bytes()))
                    .orElseThrow()
                    .getKey();
            throw MemoryBudget.of(run)
                    .exceeded(
                            Messages.quote(largest) + " has too many levels to encode: their table",
                            share,
                            "Make them fewer, as by mutate 'c = hash(c) % 10000'");
        }
    }

    static DataException noValues(String column) {
        return new DataException(Diagnostic.of(
                        Messages.quote(column) + " has no values in the training rows, so there is nothing to fit.")
                .inColumn(column));
    }
}

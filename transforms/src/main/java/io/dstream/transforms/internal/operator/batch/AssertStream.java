package io.dstream.transforms.internal.operator.batch;

import io.dstream.Chunk;
import io.dstream.Dstream;
import io.dstream.Run;
import io.dstream.transforms.check.CheckFailedException;
import io.dstream.transforms.step.Projection;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes rows on up to the first that fails a check. Then it reads the rest only to count, and throws. */
final class AssertStream extends FullPassStream {
    private static final int MOST_EXAMPLES = 3;

    private final List<Tally> tallies;
    private final Projection withoutMarks;
    private long rows;
    private boolean hasFailed;

    AssertStream(Dstream marked, List<Check> checks, Projection withoutMarks, Run run) {
        super(marked, withoutMarks.schema(), run);
        this.tallies = checks.stream().map(Tally::new).toList();
        this.withoutMarks = withoutMarks;
    }

    @Override
    @Nullable
    Chunk advance() {
        while (input.next()) {
            Chunk chunk = input.chunk();
            int sound = chunk.size();
            for (Tally tally : tallies) {
                sound = Math.min(sound, tally.add(chunk, rows));
            }
            rows += chunk.size();
            if (!hasFailed) {
                hasFailed = sound < chunk.size();
                return withoutMarks.apply(chunk).slice(0, sound);
            }
        }
        if (hasFailed) {
            // This lets the notices out, which may explain the failure.
            run.confirmGuesses();
            throw new CheckFailedException(
                    tallies.stream()
                            .filter(tally -> tally.failures > 0)
                            .map(Tally::result)
                            .toList(),
                    rows);
        }
        return null;
    }

    @Override
    void forget() {
        rows = 0;
        hasFailed = false;
        tallies.forEach(Tally::clear);
    }

    @Override
    public void commit() {}

    private static final class Tally {
        private final Check check;
        private final List<String> examples = new ArrayList<>();
        private long failures;

        Tally(Check check) {
            this.check = check;
        }

        /** Counts the rows of a chunk that fail, and returns how many come before the first. */
        int add(Chunk chunk, long rowsBefore) {
            int first = check.nextFailure(chunk, 0);
            for (int row = first; row < chunk.size(); row = check.nextFailure(chunk, row + 1)) {
                if (failures++ < MOST_EXAMPLES) {
                    examples.add(check.example(chunk, row, rowsBefore));
                }
            }
            return first;
        }

        CheckFailedException.Failure result() {
            return new CheckFailedException.Failure(check.name(), failures, examples);
        }

        void clear() {
            failures = 0;
            examples.clear();
        }
    }
}

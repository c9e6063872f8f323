package io.dstream.testing.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Chunk;
import io.dstream.DataFrame;
import io.dstream.Dstream;
import io.dstream.DstreamException;
import io.dstream.Request;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Small named tables, and assertions on the plans over them. */
final class Plans {
    private static final String KEY_FILTER = "filter \\w+ by join key \\w+";

    private Plans() {}

    /** A table that shows in a plan by its name, and remembers what it was asked for. */
    record Named(String name, DataFrame frame, List<Request> requests) implements Source {
        Named(String name, DataFrame frame) {
            this(name, frame, new ArrayList<>());
        }

        @Override
        public Schema schema() {
            return frame.schema();
        }

        @Override
        public long estimatedRows(Run run) {
            return frame.numObs();
        }

        @Override
        public Dstream scan(Request request) {
            requests.add(request);
            return frame.scan(request);
        }

        @Override
        public Settings settings() {
            return Settings.defaults().withNotices(notice -> {});
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static Pipeline table(String name, String csv) {
        return Pipeline.from(new Named(name, Csv.parse(csv).memCopy()));
    }

    /** Asserts the steps of a plan apart from its key filters, and that it gives what the steps as written do. */
    static void assertPlan(Pipeline pipeline, String expected) {
        assertThat(withoutKeyFilters(steps(pipeline))).isEqualTo(expected);
        assertThat(outcome(pipeline)).isEqualTo(outcome(asWritten(pipeline)));
    }

    private static String withoutKeyFilters(String steps) {
        return steps.replaceAll(" then " + KEY_FILTER, "")
                .replaceAll(KEY_FILTER + " then ", "")
                .replaceAll("(?m)^ *" + KEY_FILTER + "\n", "");
    }

    static void assertUnchanged(Pipeline pipeline) {
        assertPlan(pipeline, steps(asWritten(pipeline)));
    }

    static Pipeline asWritten(Pipeline pipeline) {
        return pipeline.with(pipeline.settings().withPushdown(false));
    }

    /** Returns the lines of a plan that name its sources and steps. */
    static String steps(Pipeline pipeline) {
        return pipeline.explain()
                .lines()
                .filter(line -> !line.matches(" +(reads:|gives:|in segments|\\(undeclared).*"))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    /** Returns the columns, the segments and the rows as text, or else the error. */
    static String outcome(Pipeline pipeline) {
        StringBuilder text = new StringBuilder();
        try (Dstream rows = pipeline.open()) {
            text.append(rows.schema()).append('\n');
            while (rows.next()) {
                Chunk chunk = rows.chunk();
                for (int row = 0; row < chunk.size(); row++) {
                    for (int column = 0; column < rows.numVar(); column++) {
                        text.append(chunk.column(column).getObject(row)).append(',');
                    }
                    text.append('\n');
                }
                text.append(rows.schema().isSegmented() ? "-\n" : "");
            }
            return text.toString();
        } catch (DstreamException failure) {
            return failure.toString();
        }
    }
}

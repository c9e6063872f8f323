package io.dstream.transforms.internal.operator.compare.read;

import io.dstream.Field;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Settings;
import io.dstream.Source;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Notation;
import io.dstream.spi.TextSource;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.internal.plan.PipelineAccess;
import io.dstream.transforms.internal.plan.SharedInputs;
import io.dstream.transforms.step.CombiningStep;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One side of a comparison. If it comes from text, it is read with the outer spaces of that text, and columns can be read
 * again as text, wherever that changes nothing for its steps.
 */
public final class ComparedTable {
    /** Longer names, such as those of wide frames, are cut short. */
    private static final int LONGEST_NAME = 1000;

    private final Source table;
    private final Pipeline pipeline;

    /** A run that guessed wrong types is tried again, and needs the same sources, which have learnt the right ones. */
    private final Map<ReadOptions, Pipeline> readings = new ConcurrentHashMap<>();

    private record ReadOptions(Set<String> withSpaces, Set<String> asText) {}

    /** Takes a table, and reads nothing yet. */
    public ComparedTable(Source table) {
        this.table = table;
        this.pipeline = Pipeline.from(table);
    }

    /** Returns the files and steps, as a user would give them. */
    public String name() {
        String name = table.inputName();
        return Messages.visible(name.length() > LONGEST_NAME ? name.substring(0, LONGEST_NAME) + "..." : name);
    }

    /** Lets a run find what both sides have in common, before it plans either. */
    public void announce(Run run) {
        SharedInputs.of(run).expect(this, table);
    }

    public boolean runsUserCode(Run run) {
        return table.runsUserCode(run);
    }

    /** Returns the table as it is first read in a run. */
    public View view(Run run) {
        if (!(pipeline.source() instanceof TextSource text)) {
            // Only a plan shares the rows of user code.
            return new View(
                    runsUserCode(run) ? pipeline : table,
                    new ColumnLineage(Schema.of(), List.of(), run),
                    Map.of(),
                    run);
        }
        ColumnLineage lineage = new ColumnLineage(text.draftSchema(run), PipelineAccess.stepsOf(pipeline), run);
        if (pipeline.steps().list().stream().anyMatch(CombiningStep.class::isInstance)) {
            // A step may read the same pipe through the original source.
            run.expectResets();
        }
        return new View(read(new ReadOptions(lineage.carried(), Set.of())), lineage, Map.of(), run);
    }

    public Settings settings() {
        return table.settings();
    }

    /** Tells whether both read the same text, which may be a pipe, through sources of their own. */
    boolean sharesTextWith(ComparedTable other) {
        return pipeline.source() instanceof TextSource && pipeline.source().equals(other.pipeline.source());
    }

    private Pipeline read(ReadOptions options) {
        if (options.withSpaces.isEmpty()) {
            return pipeline;
        }
        return readings.computeIfAbsent(options, absent -> {
            TextSource text = ((TextSource) pipeline.source()).keepingSpacesIn(options.withSpaces);
            for (String column : options.asText) {
                text = text.asText(column);
            }
            return Pipeline.from(text).with(pipeline.settings()).then(pipeline.steps());
        });
    }

    /** The table within one run. */
    public final class View {
        public final Source source;
        public final Schema schema;

        private final ColumnLineage lineage;
        private final Run run;

        /** What the columns that are read again as text were at first. */
        private final Map<String, SideColumn> reread;

        private View(Source source, ColumnLineage lineage, Map<String, SideColumn> reread, Run run) {
            this.source = source;
            this.schema = source.draftSchema(run);
            this.lineage = lineage;
            this.reread = reread;
            this.run = run;
        }

        /** Returns what is known of a column. */
        SideColumn column(String name) {
            Field field = schema.field(name);
            SideColumn atFirst = reread.get(name);
            if (atFirst != null) {
                return new SideColumn(atFirst.field(), atFirst.notation(), true, true);
            }
            String origin = lineage.origin(name);
            Notation notation =
                    origin != null && source instanceof Pipeline steps && steps.source() instanceof TextSource text
                            ? text.notation(origin, run)
                            : null;
            return new SideColumn(field, notation, lineage.isUntouched(name), false);
        }

        /** Returns the table with some columns, which {@link SideColumn#canBeReread}, read as text. */
        public View withText(List<String> names) {
            if (names.isEmpty()) {
                return this;
            }
            Set<String> origins = new HashSet<>();
            Map<String, SideColumn> atFirst = new HashMap<>();
            for (String name : names) {
                origins.add(Objects.requireNonNull(lineage.origin(name)));
                atFirst.put(name, column(name));
            }
            return new View(read(new ReadOptions(lineage.carried(), origins)), lineage, atFirst, run);
        }
    }
}

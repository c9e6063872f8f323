package io.dstream.transforms.step;

import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Source;
import io.dstream.internal.exec.MemoryBudget;
import java.util.function.Function;

/**
 * A step that scans other tables in the same run as its input. If those are pipelines, user code that they share with the input
 * runs once.
 */
public interface CombiningStep extends Step {
    /** Fits the step to its input and to the other tables, whose columns a function gives. */
    Stage combine(Schema input, Function<Source, Schema> columnsOf);

    @Override
    default Stage plan(Schema input) {
        return combine(input, Source::schema);
    }

    @Override
    default Stage plan(Schema input, Run run) {
        MemoryBudget.of(run).countSource();
        return combine(input, source -> source.draftSchema(run));
    }
}

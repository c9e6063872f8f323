package io.dstream.transforms.internal.operator.learn;

import io.dstream.Source;
import io.dstream.transforms.Pipeline;
import java.util.ArrayList;
import java.util.List;

/** A source that gives the rows of another as they are, so that the steps of that one still count as earlier steps. */
public interface DerivedSource extends Source {
    Source input();

    /** Returns the pipelines that make a table, in the order in which rows pass through them. */
    static List<Pipeline> pipelinesOf(Source table) {
        if (table instanceof Pipeline pipeline) {
            List<Pipeline> all = pipelinesOf(pipeline.source());
            all.add(pipeline);
            return all;
        }
        return table instanceof DerivedSource derived ? pipelinesOf(derived.input()) : new ArrayList<>();
    }
}

package io.dstream.testing.application;

import io.dstream.transforms.Pipeline;
import io.dstream.transforms.reshape.Pivot;
import io.dstream.transforms.window.Over;
import java.util.List;

/** The steps that hold rows, each on a table of {@link io.dstream.testing.fixture.Numbered} rows, and giving as many. */
enum HoldingJob {
    SORT,
    GROUP,
    MEDIAN,
    DISTINCT,
    JOIN,
    WINDOW,
    RANK,
    PIVOT;

    Pipeline on(Pipeline table) {
        return switch (this) {
            case SORT -> table.sort("v");
            case GROUP -> table.aggregate(List.of("n"), "v = max(v)");
            case MEDIAN -> table.aggregate(List.of("n"), "v = median(v)");
            case DISTINCT -> table.distinct("n", "v");
            case JOIN -> table.join(table.select("v", "n").rename("n", "m"), "v");
            case WINDOW -> table.window(Over.group(), "most = max(v)");
            case RANK -> table.window(Over.group(), "place = rank(v)");
            case PIVOT -> table.pivot(Pivot.of("k", "v"));
        };
    }
}

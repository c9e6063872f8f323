package io.dstream.stats.internal.pca;

import io.dstream.Schema;
import io.dstream.stats.internal.fit.Fitter;
import io.dstream.stats.model.PcaFit;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** The columns to analyze, as the user named them, and whether each is divided by its standard deviation. */
public record PcaOptions(List<String> columns, boolean scales) implements Serializable {
    public List<String> names(Schema input) {
        return Arrays.stream(ColumnNames.positions(input, columns))
                .distinct()
                .mapToObj(input.names()::get)
                .toList();
    }

    public Fitter<PcaFit> fitter(Schema input) {
        return new PcaFitter(names(input), scales, input);
    }

    public String describe() {
        return (scales ? "pca of scaled " : "pca of ") + String.join(", ", columns);
    }
}

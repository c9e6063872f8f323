package io.dstream.stats.internal.reduce;

import io.dstream.DataFrame;
import io.dstream.PlanException;
import io.dstream.Run;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.internal.text.Messages;
import io.dstream.stats.internal.cache.CachedLevels;
import io.dstream.stats.internal.cache.RowCache;
import io.dstream.stats.internal.fit.Fitter;
import io.dstream.stats.internal.fit.ResultTable;
import io.dstream.stats.internal.replay.EarlierSteps;
import io.dstream.stats.model.DirectionsFit;
import io.dstream.stats.model.Reduction;
import io.dstream.transforms.internal.operator.ColumnNames;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An analysis that compares groups of rows, which a response makes. Its cache has the response first, and then the columns. */
public interface SupervisedAnalysis extends Analysis<DirectionsFit> {
    String response();

    List<String> columns();

    /** Tells whether a response of numbers has levels too. */
    boolean needsLevels();

    /** Passes over the rows, given the levels of the response if it has any. */
    Found find(RowCache cache, @Nullable CachedLevels levels, List<String> names, Run run);

    /** The directions, and the point from which scores are measured. */
    record Found(List<Double> means, List<DirectionsFit.Direction> directions) {}

    static ResultTable<DirectionsFit.Direction> layout(List<String> columns) {
        ResultTable<DirectionsFit.Direction> layout = new ResultTable<DirectionsFit.Direction>()
                .add("direction", Type.STRING, DirectionsFit.Direction::name)
                .add("eigenvalue", Type.FLOAT64, DirectionsFit.Direction::eigenvalue);
        return Loadings.addColumns(layout, columns, DirectionsFit.Direction::loadings);
    }

    @Override
    default List<String> names(Schema input) {
        String response = input.field(response()).name();
        List<String> names = ColumnNames.exact(input, columns()).stream()
                .filter(name -> !name.equals(response))
                .toList();
        if (names.isEmpty()) {
            throw new PlanException("Name a column other than the response, " + Messages.quote(response()) + ".");
        }
        return names;
    }

    @Override
    default Fitter<DirectionsFit> fitter(EarlierSteps earlier) {
        return new SupervisedFitter(this, earlier);
    }

    @Override
    default Schema tableSchema(Schema input) {
        return layout(names(input)).schema();
    }

    @Override
    default DataFrame table(DirectionsFit fit) {
        return fit.table();
    }

    @Override
    default Reduction reduction(DirectionsFit fit) {
        return fit.reduction();
    }
}

package io.dstream.stats.internal.reduce;

import io.dstream.DataFrame;
import io.dstream.Schema;
import io.dstream.stats.internal.fit.Fitter;
import io.dstream.stats.internal.replay.EarlierSteps;
import io.dstream.stats.model.Reduction;
import java.io.Serializable;
import java.util.List;

/**
 * A way to find directions among columns.
 *
 * @param <R> the result of a fit
 */
public interface Analysis<R> extends Serializable {
    /** Returns the columns that the directions weigh. */
    List<String> names(Schema input);

    Fitter<R> fitter(EarlierSteps earlier);

    Schema tableSchema(Schema input);

    DataFrame table(R fit);

    Reduction reduction(R fit);

    /** Returns the names of the most scores that a fit can give. */
    List<String> scoreNames(Schema input);

    String describe();
}

package io.dstream.stats.model;

import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.sources.csv.Csv;
import io.dstream.stats.encode.Encoder;
import io.dstream.stats.encode.Encoding;
import io.dstream.stats.formula.Design;
import io.dstream.transforms.Pipeline;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class UserCodeBeforeFitsTest {
    private static final String TABLE = "k,x,y,event\na,1,2.5,1\nb,5,3,0\na,3,7,1\nb,2,1,1\na,4,4,0\nb,6,5,1\n";

    @Test
    void aLambdaMeetsEachRowOnce() {
        Encoding encoding = Encoding.of("k", Encoder.oneHot()).and("x", Encoder.standardize());
        List<UnaryOperator<Pipeline>> fits = List.of(
                rows -> rows.then(Glm.of("y ~ x + k", Family.GAUSSIAN)),
                rows -> rows.then(Cox.of("x", "y", "event")),
                rows -> rows.then(KaplanMeier.of("y", "event")),
                rows -> rows.then(Pca.of("x", "y").scores(1)),
                rows -> rows.then(Design.of("y ~ x + k")),
                rows -> encoding.fit(rows).trainingRows(),
                rows -> encoding.fit(rows.dropSparse(0.5, 1)).trainingRows());
        for (UnaryOperator<Pipeline> fit : fits) {
            AtomicLong seen = new AtomicLong();
            Pipeline rows = Pipeline.from(Csv.parse(TABLE));

            assertSameRows(
                    fit.apply(rows.filter((chunk, kept) -> seen.addAndGet(chunk.size())))
                            .memCopy(),
                    fit.apply(rows));
            assertThat(seen).as("fit " + fits.indexOf(fit)).hasValue(6);
        }
    }
}

package io.dstream.fuzz;

import io.dstream.sources.csv.Csv;
import io.dstream.stats.encode.Encoder;
import io.dstream.stats.encode.Encoders;
import io.dstream.stats.encode.Encoding;
import io.dstream.stats.model.Family;
import io.dstream.stats.model.Glm;
import io.dstream.stats.model.Pca;
import io.dstream.stats.model.Predictor;
import io.dstream.stats.model.Reduction;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** The JSON of saved encoders, models and reductions. */
final class FittedFiles {
    private static final Pipeline TABLE =
            Pipeline.from(Csv.parse("""
            y,g,x,day,shop,card,age
            1,a,1,2026-01-02,p,true,30
            0,a,4,2026-01-01,q,true,
            1,a,9,2026-01-01,p,false,41
            0,b,1,2026-01-03,q,false,25
            1,b,4,2026-01-01,p,true,30
            0,b,9,2026-01-02,p,false,52
            """).memCopy()).with(Tables.SETTINGS);

    private static final Encoders ENCODERS = Encoding.of("day", Encoder.label())
            .and("g", Encoder.oneHot(1))
            .and("shop", Encoder.targetMean())
            .and("card", Encoder.weightOfEvidence())
            .and("age", Encoder.imputeMean())
            .and("x", Encoder.standardize())
            .target("y")
            .fit(TABLE)
            .encoders();

    private static final Predictor MODEL = Glm.of("y ~ g * sqrt(x)", Family.GAUSSIAN)
            .offset("log(x)")
            .fit(TABLE)
            .predictor();

    private static final Pipeline PREPARED =
            TABLE.centerAndScale("x").then(ENCODERS).mutate("twice = 2 * age");

    private static final Reduction REDUCTION =
            Pca.of("x", "twice").fit(PREPARED).scores(2);

    private static final Predictor MODEL_WITH_STEPS = Glm.of("y ~ pc1 + shop", Family.GAUSSIAN)
            .fit(TABLE.then(REDUCTION)
                    .then(Encoding.of("shop", Encoder.label()).fit(TABLE).encoders())
                    .center("pc1"))
            .predictor();

    private FittedFiles() {}

    static Runnable encoders(Path folder, Random random) throws IOException {
        Path file = folder.resolve("encoders.json");
        try (OutputStream out = Files.newOutputStream(file)) {
            ENCODERS.save(out);
        }
        TextMutations.JSON.rewrite(file, random);
        return () -> Tables.use(TABLE.then(Encoders.load(file)), random);
    }

    static Runnable model(Path folder, Random random) throws IOException {
        Path file = folder.resolve("model.json");
        try (OutputStream out = Files.newOutputStream(file)) {
            (random.nextBoolean() ? MODEL : MODEL_WITH_STEPS).save(out);
        }
        TextMutations.JSON.rewrite(file, random);
        return () -> Tables.use(TABLE.then(Predictor.load(file)), random);
    }

    static Runnable reduction(Path folder, Random random) throws IOException {
        Path file = folder.resolve("reduction.json");
        try (OutputStream out = Files.newOutputStream(file)) {
            REDUCTION.save(out);
        }
        TextMutations.JSON.rewrite(file, random);
        return () -> Tables.use(TABLE.then(Reduction.load(file)), random);
    }
}

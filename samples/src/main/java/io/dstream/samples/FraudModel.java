package io.dstream.samples;

import io.dstream.Source;
import io.dstream.sinks.table.TableSink;
import io.dstream.stats.encode.Encoder;
import io.dstream.stats.encode.Encoding;
import io.dstream.stats.model.Family;
import io.dstream.stats.model.Glm;
import io.dstream.stats.model.GlmFit;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.asof.AsOf;
import io.dstream.transforms.window.Over;
import java.util.List;

/** From payments to a fraud score that is tested on later ones. Nothing that a payment is scored by follows it in time. */
public final class FraudModel {
    private static final int DAYS = 28;
    private static final String FIRST_TEST_DAY = "2026-01-22";

    /** A model of the earlier payments, and the later ones with its {@code prediction}. */
    record Result(GlmFit model, Pipeline scored) {}

    private FraudModel() {}

    /** Takes no arguments: the payments are invented. */
    public static void main(String[] arguments) {
        Result result = fit(features(Payments.over(DAYS), Payments.ratesOver(DAYS)));

        TableSink terminal = TableSink.to(System.out, 120);
        result.model().table().into(terminal);
        result.scored()
                .aggregate(
                        List.of("fraud"),
                        "payments = count()",
                        "mean_score = mean(prediction)",
                        "flagged = sum(prediction > 0.5)")
                .into(terminal);
    }

    static Pipeline features(Source payments, Source rates) {
        return Pipeline.from(payments)
                .asofJoin(rates, AsOf.on("time").by("currency"))
                .mutate("euros = amount * rate")
                .window(Over.span("time", "1h").by("card").excludeCurrent(), "in_last_hour = count()")
                .window(Over.expanding().by("card").excludeCurrent(), "usual = mean(euros)")
                .mutate("excess = log(euros / usual)");
    }

    static Result fit(Pipeline features) {
        Pipeline parts = features.split("time", FIRST_TEST_DAY).cache();

        // A card's first payment has no usual amount to exceed.
        Encoding.Fit encoding = Encoding.of("excess", Encoder.imputeMedian())
                .and("shop", Encoder.weightOfEvidence())
                .target("fraud")
                .fit(parts.filter("part = 'train'"));
        GlmFit model = Glm.of("fraud ~ log(1 + in_last_hour) + excess + shop", Family.BINOMIAL)
                .fit(encoding.trainingRows());

        return new Result(
                model, parts.filter("part = 'test'").then(encoding.encoders()).then(model.predictor()));
    }
}

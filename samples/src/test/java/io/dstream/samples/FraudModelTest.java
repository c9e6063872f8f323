package io.dstream.samples;

import static io.dstream.testing.TableAssertions.assertRows;
import static io.dstream.testing.TableAssertions.assertSameRows;
import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import org.junit.jupiter.api.Test;

class FraudModelTest {
    private static Pipeline features(int days) {
        return FraudModel.features(Payments.over(days), Payments.ratesOver(days));
    }

    @Test
    void aPaymentIsDescribedByTheRateOfItsDayAndTheEarlierPaymentsOfItsCard() {
        Csv payments = Csv.parse("""
                time,card,currency,amount
                2026-01-01T23:00:00,1,SEK,80
                2026-01-01T23:30:00,1,SEK,240
                2026-01-01T23:40:00,2,SEK,8
                2026-01-02T00:15:00,1,SEK,80
                """);
        Csv rates = Csv.parse("time,currency,rate\n2026-01-01T00:00:00,SEK,0.125\n2026-01-02T00:00:00,SEK,0.25\n");

        assertRows(FraudModel.features(payments, rates).select("euros", "in_last_hour", "usual"), """
                euros,in_last_hour,usual
                10.0,0,
                30.0,1,10.0
                1.0,0,
                20.0,1,20.0
                """);
    }

    @Test
    void laterPaymentsChangeNoFeature() {
        assertSameRows(features(4).filter("time < '2026-01-03'"), features(2));
    }

    @Test
    void theModelFindsTheHabitsOfThievesAndRanksLaterFraudsHigher() {
        FraudModel.Result result = FraudModel.fit(features(28));

        assertThat(result.model().rowsLeftOut()).isZero();
        assertThat(result.model().coefficients().stream().skip(1))
                .hasSize(3)
                .allSatisfy(coefficient -> assertThat(coefficient.statistic()).isGreaterThan(5));
        assertThat(meanScore(result.scored().filter("fraud")))
                .isGreaterThan(10 * meanScore(result.scored().filter("not fraud")));
    }

    private static double meanScore(Pipeline rows) {
        return rows.aggregate("score = mean(prediction)")
                .getCol("score")
                .asDoubles()
                .get(0);
    }
}

package io.dstream.samples;

import io.dstream.RecordSource;
import io.dstream.Source;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Invents card payments and exchange rates for {@link FraudModel}. Thieves spend fast, high, and at a few shops. */
final class Payments {
    static final LocalDateTime START = LocalDateTime.of(2026, 1, 1, 0, 0);

    private static final int CARDS = 2000;
    private static final int SHOPS = 200;
    private static final int SHOPS_OF_THIEVES = 20;
    private static final List<String> CURRENCIES = List.of("EUR", "USD", "SEK");
    private static final double[] EUROS = {1, 0.9, 0.09};

    record Payment(LocalDateTime time, long card, String shop, String currency, double amount, boolean fraud) {}

    record Rate(LocalDateTime time, String currency, double rate) {}

    private final Random random = new Random(1);
    private LocalDateTime time = START;
    private long card;
    private boolean isStolen;

    private Payments() {}

    /** Returns payments in order of time, the same in every pass and about one a minute. None is held in memory. */
    static Source over(int days) {
        return RecordSource.ofStreams(
                Payment.class,
                () -> Stream.generate(new Payments()::next)
                        .takeWhile(payment -> payment.time().isBefore(START.plusDays(days))));
    }

    /** Returns what each currency is worth in euros, from each midnight on. */
    static Source ratesOver(int days) {
        return RecordSource.ofStreams(
                Rate.class, () -> IntStream.range(0, days * EUROS.length).mapToObj(Payments::rate));
    }

    private static Rate rate(int index) {
        int day = index / EUROS.length;
        int currency = index % EUROS.length;
        double drift = currency == 0 ? 1 : 1 + Math.sin(day / 5.0) / 20;
        return new Rate(START.plusDays(day), CURRENCIES.get(currency), EUROS[currency] * drift);
    }

    private Payment next() {
        time = time.plusSeconds(1 + random.nextInt(120));
        if (random.nextDouble() > (isStolen ? 0.7 : 0.1)) {
            card = random.nextInt(CARDS);
            isStolen = random.nextDouble() < 0.01;
        }
        int shop = random.nextInt(isStolen && random.nextBoolean() ? SHOPS_OF_THIEVES : SHOPS);
        int currency = random.nextInt(EUROS.length);
        double euros = (10 + card % 90) * Math.exp(random.nextGaussian() * 0.7 + (isStolen ? 1 : 0));
        double amount = Math.rint(euros / EUROS[currency] * 100) / 100;
        return new Payment(time, card, "shop " + shop, CURRENCIES.get(currency), amount, isStolen);
    }
}

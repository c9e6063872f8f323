package io.dstream.stats.encode;

import io.dstream.PlanException;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.stats.internal.encode.fit.EncoderSpec;
import io.dstream.stats.internal.encode.fit.EncoderSpec.Kind;
import java.math.BigDecimal;
import java.util.List;

/** A way to encode one column, before it is fitted. A level is a distinct value of the column, null among them. */
public final class Encoder {
    /** The most columns that {@link #oneHot(int)} may be asked for. */
    private static final int MAX_TOP = 10_000;

    private static final double SMOOTHING = 10;
    private static final List<String> NAMES =
            List.of("label", "one-hot", "frequency", "target-mean", "weight-of-evidence", "impute", "standardize");

    final EncoderSpec spec;

    private Encoder(Kind kind, double amount) {
        this.spec = new EncoderSpec(kind, amount);
    }

    /** Numbers the levels from 0, in sorted order. An unseen level is -1, and null stays null. */
    public static Encoder label() {
        return new Encoder(Kind.LABEL, 0);
    }

    /** Gives an int8 column {@code c[x]} for each of up to 1,000 levels. An unseen level is 0 in all. */
    public static Encoder oneHot() {
        return new Encoder(Kind.ONE_HOT, 0);
    }

    /** Does so for the most frequent levels, and adds {@code c[other]} for the rest, seen or not. */
    public static Encoder oneHot(int top) {
        if (top < 1 || top > MAX_TOP) {
            throw new PlanException("one-hot keeps from 1 to " + MAX_TOP + " levels, not " + top + ".");
        }
        return new Encoder(Kind.ONE_HOT, top);
    }

    /** Gives the share of the training rows that have the level. An unseen level is 0. */
    public static Encoder frequency() {
        return new Encoder(Kind.FREQUENCY, 0);
    }

    /** Returns {@link #targetMean(double)} with a smoothing of 10. */
    public static Encoder targetMean() {
        return targetMean(SMOOTHING);
    }

    /** Gives the mean target of a level, as if it had so many more rows at the overall mean, which an unseen one gets. */
    public static Encoder targetMean(double smoothing) {
        return smoothed(Kind.TARGET_MEAN, smoothing);
    }

    /** Returns {@link #weightOfEvidence(double)} with a smoothing of 10. */
    public static Encoder weightOfEvidence() {
        return weightOfEvidence(SMOOTHING);
    }

    /** Gives the log odds of the smoothed mean of a target of 0 and 1, less the overall log odds. Unseen is 0. */
    public static Encoder weightOfEvidence(double smoothing) {
        return smoothed(Kind.WEIGHT_OF_EVIDENCE, smoothing);
    }

    /** Replaces null and NaN by the mean. The column becomes float64. */
    public static Encoder imputeMean() {
        return new Encoder(Kind.IMPUTE_MEAN, 0);
    }

    /** Replaces null and NaN by the exact median. The column becomes float64. */
    public static Encoder imputeMedian() {
        return new Encoder(Kind.IMPUTE_MEDIAN, 0);
    }

    /** Replaces null and NaN by the most frequent value, or the least of several, in a column of any type. */
    public static Encoder imputeMode() {
        return new Encoder(Kind.IMPUTE_MODE, 0);
    }

    /** Subtracts the mean and divides by the standard deviation, both taken without null and NaN. */
    public static Encoder standardize() {
        return new Encoder(Kind.STANDARDIZE, 0);
    }

    /** Returns an encoder as the command spells it, such as {@code one-hot:50} or {@code impute:median}. */
    public static Encoder parse(String text) {
        String[] parts = text.strip().split(":", 2);
        Encoder plain = switch (parts[0]) {
            case "label" -> label();
            case "one-hot" -> oneHot();
            case "frequency" -> frequency();
            case "target-mean" -> targetMean();
            case "weight-of-evidence" -> weightOfEvidence();
            case "impute" -> imputeMean();
            case "standardize" -> standardize();
            default -> throw new PlanException(Messages.unknown("encoder", parts[0], NAMES));
        };
        try {
            return parts.length == 1 ? plain : withArgument(plain.spec.kind(), parts[0], parts[1]);
        } catch (NumberFormatException notANumber) {
            String wanted = plain.spec.kind() == Kind.ONE_HOT ? "a whole number" : "a number";
            throw new PlanException(
                    Diagnostic.of(parts[0] + " takes " + wanted + ", not " + Messages.quote(parts[1]) + ".")
                            .about(parts[1]));
        }
    }

    private static Encoder withArgument(Kind kind, String name, String argument) {
        return switch (kind) {
            case ONE_HOT -> oneHot(Integer.parseInt(argument));
            case TARGET_MEAN, WEIGHT_OF_EVIDENCE -> smoothed(kind, new BigDecimal(argument).doubleValue());
            case IMPUTE_MEAN ->
                switch (argument) {
                    case "mean" -> imputeMean();
                    case "median" -> imputeMedian();
                    case "mode" -> imputeMode();
                    default ->
                        throw new PlanException(
                                Messages.unknown("statistic", argument, List.of("mean", "median", "mode")));
                };
            default -> throw new PlanException(name + " takes nothing after a colon.");
        };
    }

    private static Encoder smoothed(Kind kind, double smoothing) {
        if (!Double.isFinite(smoothing) || smoothing < 0) {
            throw new PlanException("The smoothing is a number of rows, from 0 up, not " + smoothing + ".");
        }
        return new Encoder(kind, smoothing);
    }
}

package io.dstream.stats.internal.encode.fit;

/**
 * What is to be fitted for one column.
 *
 * @param kind the encoder
 * @param amount the smoothing, or the levels that one-hot keeps, or 0
 */
public record EncoderSpec(Kind kind, double amount) {
    public enum Kind {
        LABEL,
        ONE_HOT,
        FREQUENCY,
        TARGET_MEAN,
        WEIGHT_OF_EVIDENCE,
        IMPUTE_MODE,
        IMPUTE_MEAN,
        IMPUTE_MEDIAN,
        STANDARDIZE;

        public boolean countsLevels() {
            return compareTo(IMPUTE_MODE) <= 0;
        }

        public boolean usesTarget() {
            return this == TARGET_MEAN || this == WEIGHT_OF_EVIDENCE;
        }
    }
}

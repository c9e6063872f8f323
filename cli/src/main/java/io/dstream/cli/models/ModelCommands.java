package io.dstream.cli.models;

import io.dstream.cli.syntax.Command;
import org.jspecify.annotations.Nullable;

/** The steps of this package, by name. */
public final class ModelCommands {
    private ModelCommands() {}

    /** Returns a new step, or null if none here has the name. */
    public static @Nullable Command named(String name) {
        return switch (name) {
            case "encode" -> new EncodeCommand();
            case "pairs" -> new PairsCommand();
            case "poly" -> new PolyCommand();
            case "date-parts" -> new DatePartsCommand();
            case "plot" -> new PlotCommand();
            case "design" -> new DesignCommand();
            case "glm" -> new GlmCommand();
            case "cox" -> new CoxCommand();
            case "predict" -> new PredictCommand();
            case "pca" -> new PcaCommand();
            case "survival" -> new SurvivalCommand();
            default -> null;
        };
    }
}

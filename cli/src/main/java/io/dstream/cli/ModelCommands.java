package io.dstream.cli;

import java.util.List;

/** The steps that fit and apply models. */
final class ModelCommands extends Topic {
    ModelCommands() {
        super("Models", List.of("design", "glm", "cox", "predict", "pca", "survival"));
    }

    @Override
    Command create(String name) {
        return switch (name) {
            case "design" -> new DesignCommand();
            case "glm" -> new GlmCommand();
            case "cox" -> new CoxCommand();
            case "predict" -> new PredictCommand();
            case "pca" -> new PcaCommand();
            case "survival" -> new SurvivalCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }
}

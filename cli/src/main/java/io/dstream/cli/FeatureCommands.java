package io.dstream.cli;

import java.util.List;

/** The steps that prepare columns for a model, and draw them. */
final class FeatureCommands extends Topic {
    FeatureCommands() {
        super("Features and charts", List.of("encode", "pairs", "poly", "date-parts", "plot"));
    }

    @Override
    Command create(String name) {
        return switch (name) {
            case "encode" -> new EncodeCommand();
            case "pairs" -> new PairsCommand();
            case "poly" -> new PolyCommand();
            case "date-parts" -> new DatePartsCommand();
            case "plot" -> new PlotCommand();
            default -> throw new IllegalArgumentException(name);
        };
    }
}

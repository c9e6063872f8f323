package io.dstream.samples;

import io.dstream.Source;
import io.dstream.Type;
import io.dstream.expr.Aggregator;
import io.dstream.expr.Arguments;
import io.dstream.expr.UserFunction;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import io.dstream.transforms.window.Over;
import java.nio.file.Path;
import java.util.List;

/** A function and an aggregate of one's own, among the built-in ones: how hard each trip was driven. */
public final class OwnFunctions {
    /** The feet in which a car stops from a speed in miles an hour, by the rule of thumb. */
    private static final UserFunction STOPPING_FEET =
            UserFunction.ofDouble("stopping_feet", List.of(Type.FLOAT64), in -> {
                double speed = in.getDouble(0);
                return speed + speed * speed / 20;
            });

    private static final UserFunction LARGEST_DROP =
            UserFunction.aggregate("largest_drop", List.of(Type.FLOAT64), Type.FLOAT64, 3, new LargestDrop());

    private OwnFunctions() {}

    /** Takes the CSV file to read. */
    public static void main(String[] arguments) {
        System.out.println(summary(Csv.read(Path.of(arguments[0]))).memCopy().getCol("slowing"));
    }

    static Pipeline summary(Source readings) {
        return Pipeline.from(readings)
                .using(STOPPING_FEET, LARGEST_DROP)
                .segment("trip")
                .window(Over.rows(2), "braking = largest_drop(speed)")
                .aggregate(
                        "feet = max(stopping_feet(speed))", "slowing = largest_drop(speed)", "braking = max(braking)");
    }

    /** The largest fall from one value to any later one. */
    private static final class LargestDrop implements Aggregator {
        private static final long serialVersionUID = 1;
        private static final int HIGHEST = 0;
        private static final int LOWEST = 1;
        private static final int DROP = 2;

        @Override
        public void start(State state) {
            state.setDouble(HIGHEST, Double.NEGATIVE_INFINITY);
            state.setDouble(LOWEST, Double.POSITIVE_INFINITY);
        }

        @Override
        public void add(State state, Arguments row) {
            extend(state, row.getDouble(0), row.getDouble(0), 0);
        }

        @Override
        public void merge(State state, State later) {
            extend(state, later.getDouble(HIGHEST), later.getDouble(LOWEST), later.getDouble(DROP));
        }

        private static void extend(State state, double highest, double lowest, double drop) {
            double across = state.getDouble(HIGHEST) - lowest;
            state.setDouble(DROP, Math.max(state.getDouble(DROP), Math.max(drop, across)));
            state.setDouble(HIGHEST, Math.max(state.getDouble(HIGHEST), highest));
            state.setDouble(LOWEST, Math.min(state.getDouble(LOWEST), lowest));
        }

        @Override
        public Double finish(State state) {
            return state.getDouble(DROP);
        }
    }
}

package io.dstream.benchmarks;

import io.dstream.DataFrame;
import io.dstream.Type;
import io.dstream.expr.Aggregator;
import io.dstream.expr.Arguments;
import io.dstream.expr.UserFunction;
import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.nio.file.Path;
import java.util.List;

/** Jobs through users' functions, which the peers do with built-in ones. */
public final class UserFunctionJobs {
    private static final List<Type> ONE_FLOAT = List.of(Type.FLOAT64);
    private static final List<Type> TWO_FLOATS = List.of(Type.FLOAT64, Type.FLOAT64);

    private UserFunctionJobs() {}

    /** Takes the name of a job and the file of trips, and prints the answer as CSV. */
    public static void main(String[] arguments) {
        Pipeline trips = Pipeline.from(Csv.read(Path.of(arguments[1])));
        Pipeline totals = switch (arguments[0]) {
            case "scalar" -> throughScalars(trips);
            case "aggregate" -> throughAggregate(trips);
            default -> throw new IllegalArgumentException("There is no job " + arguments[0]);
        };
        DataFrame answer = totals.memCopy();
        System.out.println("n,total\n" + answer.getCol("n").text(0) + ","
                + answer.getCol("total").text(0));
    }

    /** It has more functions than the compiler would inline into one loop. */
    private static Pipeline throughScalars(Pipeline trips) {
        return trips.using(
                        UserFunction.ofBoolean("in_gear", List.of(Type.INT64), in -> in.getLong(0) > 0),
                        UserFunction.ofDouble("kmh", ONE_FLOAT, in -> in.getDouble(0) * 1.609),
                        UserFunction.ofDouble("stopping", ONE_FLOAT, in -> in.getDouble(0) * in.getDouble(0) / 100),
                        UserFunction.ofDouble("per_gear", TWO_FLOATS, in -> in.getDouble(0) / in.getDouble(1)))
                .filter("in_gear(gear)")
                .aggregate("n = count()", "total = sum(per_gear(stopping(kmh(speed)), gear))");
    }

    private static Pipeline throughAggregate(Pipeline trips) {
        return trips.using(UserFunction.aggregate("rms", ONE_FLOAT, Type.FLOAT64, 2, new RootMeanSquare()))
                .aggregate(List.of("driver"), "rms = rms(speed)")
                .aggregate("n = count()", "total = sum(rms)");
    }

    private record RootMeanSquare() implements Aggregator {
        private static final int COUNT = 0;
        private static final int SQUARES = 1;

        @Override
        public void add(State state, Arguments row) {
            state.addLong(COUNT, 1);
            state.addDouble(SQUARES, row.getDouble(0) * row.getDouble(0));
        }

        @Override
        public void merge(State state, State later) {
            state.addLong(COUNT, later.getLong(COUNT));
            state.addDouble(SQUARES, later.getDouble(SQUARES));
        }

        @Override
        public Double finish(State state) {
            return Math.sqrt(state.getDouble(SQUARES) / (double) state.getLong(COUNT));
        }
    }
}

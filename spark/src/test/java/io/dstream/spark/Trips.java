package io.dstream.spark;

import io.dstream.sources.csv.Csv;
import io.dstream.transforms.Pipeline;
import java.util.Random;

/** Seeded readings in no order, with ties in time and missing speeds. */
final class Trips {
    private Trips() {}

    static Pipeline shuffled(int rows) {
        Random random = new Random(9);
        StringBuilder csv = new StringBuilder("trip,time,speed,gear,road\n");
        for (int row = 0; row < rows; row++) {
            csv.append(random.nextInt(rows / 100))
                    .append(',')
                    .append(random.nextInt(200))
                    .append(',')
                    .append(random.nextInt(50) == 0 ? "" : random.nextInt(1000) / 8.0)
                    .append(',')
                    .append(random.nextInt(7))
                    .append(random.nextBoolean() ? ",urban\n" : ",highway\n");
        }
        return Pipeline.from(Csv.parse(csv.toString()));
    }

    static Pipeline mainJob(Pipeline trips) {
        return trips.dropNA("speed").filter("gear > 0").segment("trip").diffChunk("speed", 2);
    }
}

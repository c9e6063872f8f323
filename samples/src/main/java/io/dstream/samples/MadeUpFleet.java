package io.dstream.samples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Made-up input for {@link Telemetry}. Each vehicle makes one trip a day, and its readings arrive in any order.
 *
 * @param days a file of readings for each day
 * @param weather a file of hourly rain for each area
 */
record MadeUpFleet(List<Path> days, Path weather) {
    private static final int VEHICLES = 5;
    private static final int DAYS = 7;

    private static final List<String> AREAS = List.of("north", "south");
    private static final LocalDateTime MONDAY = LocalDateTime.of(2026, 1, 5, 0, 0);
    private static final int READINGS_PER_TRIP = 120;

    static MadeUpFleet writeTo(Path folder) throws IOException {
        Files.createDirectories(folder);
        Random random = new Random(1);
        List<Path> days = new ArrayList<>();
        for (int day = 0; day < DAYS; day++) {
            LocalDateTime midnight = MONDAY.plusDays(day);
            days.add(Files.write(folder.resolve(midnight.toLocalDate() + ".csv"), readings(midnight, random)));
        }
        List<String> hours = new ArrayList<>(List.of("area,time,rain"));
        for (int hour = 0; hour < DAYS * 24; hour++) {
            for (String area : AREAS) {
                hours.add(area + "," + MONDAY.plusHours(hour) + "," + Math.max(0, random.nextInt(9) - 5));
            }
        }
        return new MadeUpFleet(days, Files.write(folder.resolve("weather.csv"), hours));
    }

    private static List<String> readings(LocalDateTime midnight, Random random) {
        List<String> lines = new ArrayList<>();
        for (int vehicle = 1; vehicle <= VEHICLES; vehicle++) {
            LocalDateTime start = midnight.plusHours(6).plusMinutes(random.nextInt(600));
            String area = AREAS.get(random.nextInt(AREAS.size()));
            int speed = 30;
            for (int reading = 0; reading < READINGS_PER_TRIP; reading++) {
                speed = Math.max(0, speed + random.nextInt(11) - 5);
                boolean isLost = random.nextInt(20) == 0;
                lines.add("V" + vehicle + "," + start.plusSeconds(15L * reading) + "," + area + ","
                        + (isLost ? "" : speed));
            }
        }
        Collections.shuffle(lines, random);
        lines.add(0, "vehicle,time,area,speed");
        return lines;
    }
}

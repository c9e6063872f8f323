package io.dstream.sources.csv;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Mixes spellings at random. {@link Reads} checks that the result does not depend on the sample, the blocks or the threads. */
class RandomValuesTest {
    private static final List<String> NUMBERS = List.of(
            "7",
            "-3",
            "0",
            "2.5",
            "2.50",
            "0.001",
            "1e3",
            "12e3",
            "82695e3",
            "8812345",
            "1234e56",
            "1.5e-30",
            "+4",
            "9007199254740993",
            "0.30000000000000004",
            "0.30000000000000005",
            "1.000000000000000001",
            "12345678901234567.89");
    private static final List<String> GROUPED = List.of(
            "7",
            "1.200",
            "1,200",
            "12,10",
            "7,05",
            "101,102,103",
            "1.204,5",
            "2.5",
            "1,0000000000000000001",
            "9007199254740993",
            "-",
            "NA");
    private static final List<String> TIMES = List.of(
            "9:30",
            "9:30:00",
            "24:00:00",
            "0:00:00.123456789",
            "1:05 PM",
            "-",
            "NA",
            "2026-01-01",
            "2026-01-01 24:00",
            "2026-01-01 10:00:00.1234567",
            "9999-12-31 23:59:59.9999999",
            "1500-01-01 00:00",
            "3000-01-01 00:00:00.0000001",
            "04/09/2021",
            "23/09/2021",
            "2026-01-01T10:00Z");

    private final Random random = new Random(16);

    @Test
    void noNumberIsChanged() {
        for (int round = 0; round < 80; round++) {
            List<String> written = pick(NUMBERS);
            List<String> lines = Reads.read(Reads.column(",", written.toArray(String[]::new)))
                    .table()
                    .lines()
                    .toList();

            for (int row = 0; row < written.size(); row++) {
                String read = lines.get(row + 1).substring("k|".length());
                assertThat(new BigDecimal(read)).as("%s", written).isEqualByComparingTo(written.get(row));
            }
        }
    }

    @Test
    void aColumnReadsAlikeAloneAndWithTheOthers() {
        for (int round = 0; round < 80; round++) {
            StringBuilder text = new StringBuilder("k\tv\tw\n");
            for (String value : pick(round % 2 == 0 ? GROUPED : TIMES)) {
                text.append("k\t")
                        .append(value)
                        .append('\t')
                        .append(List.of("1", "1", "0.5", "0,5").get(random.nextInt(4)))
                        .append('\n');
            }
            Csv csv = Csv.parse(text.toString()).skip(0);

            assertThat(Reads.read(csv, "v").table().lines().toList())
                    .as("%s", text)
                    .isEqualTo(Reads.read(csv)
                            .table()
                            .lines()
                            .map(line -> line.split("\\|", -1)[1])
                            .toList());
        }
    }

    @Test
    void aDeclaredDecimalIsExactOrRefused() {
        for (int round = 0; round < 600; round++) {
            int precision = 1 + random.nextInt(18);
            int scale = random.nextInt(precision + 1);
            BigDecimal written = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(scale + 3));
            Csv csv = Reads.column(",", written.toPlainString()).type("v", Type.decimal(precision, scale));

            if (written.stripTrailingZeros().scale() <= scale
                    && written.setScale(scale).precision() <= precision) {
                Reads.assertColumn(
                        csv,
                        Type.decimal(precision, scale) + ": "
                                + written.setScale(scale).toPlainString());
            } else {
                Reads.assertFails(csv, "line 2");
            }
        }
        Reads.assertFails(Reads.column(",", "0.10000000000000001").type("v", Type.decimal(9, 2)), "line 2");
    }

    @Test
    void aDeclaredFloat32IsRoundedOnce() {
        // As doubles, the first two lie just midway between two floats.
        List<String> written =
                new ArrayList<>(List.of("1.0000000596046448", "7.038531e-26", "0.0", "1.0e-45", "3.4028235e+38"));
        random.doubles(500).forEach(value -> written.add(Double.toString(value * 1000)));
        Csv csv = Reads.column(",", written.toArray(String[]::new)).type("v", Type.FLOAT32);

        assertThat(Reads.read(csv, "v").table().lines().skip(1).map(Float::valueOf))
                .containsExactlyElementsOf(written.stream().map(Float::valueOf).toList());
        Reads.assertFails(Reads.column(",", "3.5e+38").type("v", Type.FLOAT32), "line 2");
    }

    private List<String> pick(List<String> spellings) {
        return random.ints(2 + random.nextInt(3), 0, spellings.size())
                .mapToObj(spellings::get)
                .toList();
    }
}

package io.dstream.testing;

import io.dstream.Field;
import io.dstream.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Types of any shape, and boxed values of them. */
final class RandomNested {
    private static final List<String> NAMES = List.of("a", "A", "b c", "\"", "", "1", "é,<>");
    private static final List<String> TEXTS = List.of("", " x ", "null", "\"\\\n\u0001", "żółw😀", "[1,2]", "NA");

    private RandomNested() {}

    static Type type(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 7)) {
            case 0 -> decimalType(random);
            case 1 -> Type.STRING;
            case 2 -> Typed.all().get(random.nextInt(Typed.all().size())).type();
            case 3, 4 -> Type.listOf(type(random, depth - 1));
            default ->
                Type.recordOf(NAMES.stream()
                        .filter(name -> random.nextInt(3) == 0)
                        .map(name -> new Field(name, type(random, depth - 1)))
                        .toList());
        };
    }

    static Type decimalType(Random random) {
        int precision = random.nextBoolean()
                ? 1 + random.nextInt(38)
                : List.of(9, 18, 19, 38).get(random.nextInt(4));
        return Type.decimal(precision, random.nextInt(random.nextBoolean() ? precision + 1 : Math.min(precision, 3)));
    }

    /** Favours the largest values, round ones and halves. */
    static BigDecimal decimal(Type type, Random random) {
        BigInteger limit =
                BigInteger.TEN.pow(random.nextBoolean() ? type.precision() : 1 + random.nextInt(type.precision()));
        BigInteger digits = switch (random.nextInt(6)) {
            case 0 -> limit.subtract(BigInteger.ONE);
            case 1 -> limit.shiftRight(1);
            case 2 -> BigInteger.ONE.shiftLeft(random.nextBoolean() ? 63 : 64).mod(limit);
            default -> new BigInteger(140, random).mod(limit);
        };
        return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
    }

    static Object value(Type type, Random random) {
        if (random.nextInt(6) == 0) {
            return null;
        }
        return switch (type.kind()) {
            case DECIMAL -> decimal(type, random);
            case STRING -> TEXTS.get(random.nextInt(TEXTS.size()));
            case LIST ->
                Stream.generate(() -> value(type.element(), random))
                        .limit(random.nextInt(4))
                        .toList();
            case RECORD -> {
                Map<String, Object> fields = new LinkedHashMap<>();
                type.fields().forEach(field -> fields.put(field.name(), value(field.type(), random)));
                yield fields;
            }
            default -> {
                Typed typed = Typed.all().stream()
                        .filter(one -> one.type().equals(type))
                        .findFirst()
                        .orElseThrow();
                yield List.of(typed.low(), typed.middle(), typed.high()).get(random.nextInt(3));
            }
        };
    }
}

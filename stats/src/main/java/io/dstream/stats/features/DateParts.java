package io.dstream.stats.features;

import io.dstream.Field;
import io.dstream.Remedy;
import io.dstream.Schema;
import io.dstream.Type;
import io.dstream.TypeException;
import io.dstream.expr.Assignment;
import io.dstream.expr.Expr;
import io.dstream.internal.text.Messages;
import io.dstream.spi.Diagnostic;
import io.dstream.transforms.internal.operator.ColumnNames;
import io.dstream.transforms.step.Locality;
import io.dstream.transforms.step.Stage;
import io.dstream.transforms.step.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Appends the parts of dates, times, timestamps, instants or epoch times, as columns such as {@code paid_weekday}.
 *
 * @param columns the columns to take apart
 * @param parts the parts; if none, those of year, month, day, weekday, hour, minute and second that a column has
 * @param zone the zone by whose clocks an instant or an epoch time is read
 * @param epochUnit what a column of numbers counts from 1970: {@code s}, {@code ms}, {@code us} or {@code ns}
 */
public record DateParts(
        List<String> columns,
        List<Part> parts,
        @Nullable String zone,
        @Nullable String epochUnit) implements Step {
    private static final Remedy ZONE = Remedy.of("zone", "inZone()");
    private static final Remedy IN_UTC = ZONE.with("UTC", "\"UTC\"");

    /** A part of a time. All but {@link #WEEKEND} are int64. */
    public enum Part {
        /** The year. */
        YEAR,
        /** From 1 to 4. */
        QUARTER,
        /** From 1 to 12. */
        MONTH,
        /** The week of ISO 8601, from 1 to 53. */
        WEEK,
        /** From 1 to 366. */
        DAY_OF_YEAR,
        /** From 1 to 31. */
        DAY,
        /** Monday is 1 and Sunday 7. */
        WEEKDAY,
        /** True on Saturday and Sunday. */
        WEEKEND,
        /** From 0 to 23. */
        HOUR,
        /** From 0 to 59. */
        MINUTE,
        /** From 0 to 59. */
        SECOND;

        private String word() {
            return name().toLowerCase(Locale.ROOT);
        }

        private boolean isIn(Type type) {
            return type.kind() != (compareTo(HOUR) < 0 ? Type.Kind.TIME : Type.Kind.DATE);
        }

        private Expr of(Expr time) {
            return switch (this) {
                case QUARTER -> MONTH.of(time).plus(2).floorDivide(3);
                case DAY_OF_YEAR ->
                    startOf(time, "1d").minus(startOf(time, "1y")).plus(1);
                // A week belongs to the year of its Thursday.
                case WEEK -> DAY_OF_YEAR.of(startOf(time, "1w").plus(3)).plus(6).floorDivide(7);
                case WEEKEND -> WEEKDAY.of(time).ge(6);
                default -> Expr.call(word(), time);
            };
        }

        private static Expr startOf(Expr time, String period) {
            return Expr.call("truncate", time, period).cast(Type.DATE);
        }
    }

    /** Copies the lists. */
    public DateParts {
        columns = ColumnNames.atLeastOne("date-parts", columns);
        parts = parts.stream().distinct().toList();
    }

    /** Returns the step for the usual parts. */
    public static DateParts of(String... columns) {
        return new DateParts(List.of(columns), List.of(), null, null);
    }

    /** Gives these parts alone, in this order. */
    public DateParts only(Part... wanted) {
        return new DateParts(columns, List.of(wanted), zone, epochUnit);
    }

    /** Reads instants and epoch times by the clocks of a zone, such as {@code UTC} or {@code Europe/Paris}. */
    public DateParts inZone(String name) {
        return new DateParts(columns, parts, name, epochUnit);
    }

    /** Reads numbers as a count from 1970 of {@code s}, {@code ms}, {@code us} or {@code ns}. */
    public DateParts fromEpoch(String unit) {
        return new DateParts(columns, parts, zone, unit);
    }

    @Override
    public Stage plan(Schema input) {
        List<Assignment> results = new ArrayList<>();
        for (Field field : FeatureColumns.fields(input, columns)) {
            Expr time = clockReading(field);
            for (Part part : parts.isEmpty() ? usualParts(field.type()) : parts) {
                if (!part.isIn(field.type())) {
                    throw unfit(field, "It has no " + part.word() + ".");
                }
                results.add(new Assignment(field.name() + "_" + part.word(), part.of(time)));
            }
        }
        return FeatureColumns.append(input, results);
    }

    private static List<Part> usualParts(Type type) {
        return Stream.of(Part.YEAR, Part.MONTH, Part.DAY, Part.WEEKDAY, Part.HOUR, Part.MINUTE, Part.SECOND)
                .filter(part -> part.isIn(type))
                .toList();
    }

    private Expr clockReading(Field field) {
        Expr column = Expr.col(field.name());
        if (field.type().isNumber()) {
            if (epochUnit == null) {
                throw unfit(
                        field,
                        "For an epoch time, give its unit and a zone, as in ",
                        Remedy.of("epoch", "fromEpoch()").with("s", "\"s\""),
                        " ",
                        IN_UTC,
                        ".");
            }
            return local(Expr.call("from_epoch", column, epochUnit), field);
        }
        return switch (field.type().kind()) {
            case INSTANT -> local(column, field);
            case DATE, TIME, TIMESTAMP -> {
                if (zone != null) {
                    throw unfit(
                            field, "It is a clock reading already, so a zone cannot move it. Leave out ", ZONE, ".");
                }
                yield column;
            }
            default -> throw unfit(field, "date-parts needs dates or times. Convert it first.");
        };
    }

    private Expr local(Expr instant, Field field) {
        if (zone == null) {
            throw unfit(field, "Its day and hour depend on a zone. Give one, as in ", IN_UTC, ".");
        }
        return Expr.call("to_local", instant, zone);
    }

    private static TypeException unfit(Field field, Object... advice) {
        return new TypeException(
                Diagnostic.of(
                        Messages.quote(field.name()) + " is " + field.type().withArticle() + ". ",
                        Diagnostic.of(advice)),
                field);
    }

    @Override
    public Locality locality() {
        return Locality.ROW;
    }

    @Override
    public String describe() {
        return "date-parts " + String.join(", ", columns);
    }
}

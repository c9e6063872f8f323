package io.dstream.transforms.internal.function;

import static io.dstream.transforms.internal.function.type.Signature.Family.LISTS;
import static io.dstream.transforms.internal.function.type.Signature.Family.NULLS;
import static io.dstream.transforms.internal.function.type.Signature.Family.NUMBERS;
import static io.dstream.transforms.internal.function.type.Signature.Family.TEXT;
import static io.dstream.transforms.internal.function.type.Signature.Family.TIMES;

import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.expr.Operator;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.scalar.BinaryFunctions;
import io.dstream.transforms.internal.function.scalar.ConditionalFunctions;
import io.dstream.transforms.internal.function.scalar.HashFunction;
import io.dstream.transforms.internal.function.scalar.ListFunctions;
import io.dstream.transforms.internal.function.scalar.ListLiteral;
import io.dstream.transforms.internal.function.scalar.ListLookup;
import io.dstream.transforms.internal.function.scalar.ListSumKernel;
import io.dstream.transforms.internal.function.scalar.NumberFunctions;
import io.dstream.transforms.internal.function.scalar.Rounding;
import io.dstream.transforms.internal.function.scalar.text.CaseKernel;
import io.dstream.transforms.internal.function.scalar.text.RegexKernel;
import io.dstream.transforms.internal.function.scalar.text.TextFunctions;
import io.dstream.transforms.internal.function.scalar.text.TextPredicates;
import io.dstream.transforms.internal.function.scalar.time.EpochFunctions;
import io.dstream.transforms.internal.function.scalar.time.TimeParseKernel;
import io.dstream.transforms.internal.function.scalar.time.TimePart;
import io.dstream.transforms.internal.function.scalar.time.TruncateKernel;
import io.dstream.transforms.internal.function.scalar.time.ZoneConversions;
import io.dstream.transforms.internal.function.type.BuiltInFunction;
import io.dstream.transforms.internal.function.type.CallArguments;
import io.dstream.transforms.internal.function.type.Operand;
import io.dstream.transforms.internal.function.type.RecordExprs;
import io.dstream.transforms.internal.function.type.Signature;
import java.math.RoundingMode;
import java.util.List;

/**
 * The functions of one row. Their kernels are chosen by a switch, and not held by the constants, so that a job loads and
 * links only those that it calls.
 */
public enum ScalarFunction implements BuiltInFunction {
    ABS(NUMBERS, "abs(x)", "also of a duration"),
    ROUND(
            NUMBERS,
            "round(x[, digits])",
            "halves go away from zero, and `digits` may be negative; a float rounds as it prints,"
                    + " so 1.005 goes to 1.01; an integer stays an integer"),
    FLOOR(NUMBERS, "floor(x)", "float64; an integer is unchanged"),
    CEIL("ceil(x)", FLOOR),
    SQRT(NUMBERS, "sqrt(x)", "float64, NaN outside the domain; `log` is natural"),
    EXP("exp(x)", SQRT),
    LOG("log(x)", SQRT),
    LOG10("log10(x)", SQRT),
    POW("pow(x, y)", SQRT),
    LEAST(NUMBERS, "least(x, ...)", "of any type, skipping nulls"),
    GREATEST("greatest(x, ...)", LEAST),
    IS_NAN(NUMBERS, "is_nan(x)", "whether it is NaN"),
    HASH(
            NUMBERS,
            "hash(x)",
            "a uint64 for any type, the same in every run and for equal values (3 and 3.0); not cryptographic"),
    COALESCE(NULLS, "coalesce(x, ...)", "the first that is not null"),
    NULL_IF(NULLS, "null_if(x, value)", "null where they are equal, and else `x`"),
    IF(NULLS, "if(condition, a, b)", "`case when condition then a else b end`"),
    LENGTH(TEXT, "length(text)", "code points"),
    LOWER(TEXT, "lower(text)", "by Unicode, in no locale"),
    UPPER("upper(text)", LOWER),
    TRIM(TEXT, "trim(text)", "without white space at its ends, no-break spaces included"),
    SUBSTR(TEXT, "substr(text, start[, length])", "code points from 1; a negative start counts from the end"),
    CONCAT(TEXT, "concat(x, ...)", "values of any type as text, skipping nulls"),
    REPLACE(TEXT, "replace(text, old, new)", "with every `old` replaced; an empty one changes nothing"),
    CONTAINS(TEXT, "contains(text, part)", "bool"),
    STARTS_WITH("starts_with(text, part)", CONTAINS),
    ENDS_WITH("ends_with(text, part)", CONTAINS),
    MATCHES(
            TEXT,
            "matches(text, 'pattern')",
            "whether a `java.util.regex` pattern is found anywhere; anchor it with `^` and `$`"),
    SPLIT(TEXT, "split(text, separator)", "a list of strings; an empty separator gives the characters"),
    TO_HEX(
            TEXT,
            "to_hex(binary)",
            "two digits for each byte, and back; `from_hex` also takes the leading `\\x` that binary prints with"),
    FROM_HEX("from_hex(text)", TO_HEX),
    YEAR(
            TIMES,
            "year(x[, 'zone'])",
            "int64, of a date or a timestamp, or of an instant by the clocks of the zone, which it needs;"
                    + " Monday is 1 and Sunday 7"),
    MONTH("month(x[, 'zone'])", YEAR),
    DAY("day(x[, 'zone'])", YEAR),
    WEEKDAY("weekday(x[, 'zone'])", YEAR),
    HOUR(TIMES, "hour(x[, 'zone'])", "likewise, and also of a time; the fraction of the second is left out"),
    MINUTE("minute(x[, 'zone'])", HOUR),
    SECOND("second(x[, 'zone'])", HOUR),
    TRUNCATE(TIMES, "truncate(x, 'period'[, 'zone'])", "the start of the period that holds `x`, in the type of `x`"),
    PARSE_DATE(
            TIMES,
            "parse_date(text, 'pattern'[, 'null'])",
            "a date; text that does not fit fails or, with `'null'`, is null"),
    PARSE_TIMESTAMP(
            TIMES,
            "parse_timestamp(text, 'pattern'[, 'null'])",
            "likewise a timestamp, or an instant if the pattern has an offset or a zone"),
    AT_ZONE(
            TIMES,
            "at_zone(timestamp, 'zone'[, 'choice'])",
            "the instant at which the zone's clocks show it; a date is its midnight"),
    TO_LOCAL(TIMES, "to_local(instant, 'zone')", "the timestamp that those clocks show"),
    EPOCH(
            TIMES,
            "epoch(x[, 'unit'])",
            "float64 seconds from the start of 1970, or int64, rounded down, in `s`, `ms`, `us` or `ns`;"
                    + " a date or a timestamp counts on its own clock"),
    FROM_EPOCH(
            TIMES,
            "from_epoch(x[, 'unit'])",
            "an instant, from seconds by default; a float rounds to the nearest tick"),
    SECONDS(TIMES, "seconds(duration)", "float64: the length of a duration, or a time since midnight"),
    LIST_VALUE(LISTS, "list_value([x, ...])", "`[x, y]`: a list, of the type that `coalesce` would give"),
    RECORD(LISTS, "record('name', x, ...)", "`{name: x, other: y}`: a record"),
    SLICE(
            LISTS,
            "slice(list, from[, to])",
            "`xs[1:3]`, `xs[:-1]`: the elements from one index up to, but without, another"),
    LIST_JOIN(LISTS, "list_join(list, separator)", "the elements as text, skipping nulls; null if all are"),
    LIST_SUM(LISTS, "list_sum(list)", "skipping nulls; null if there are no values"),
    LIST_MEAN("list_mean(list)", LIST_SUM),
    LIST_MIN("list_min(list)", LIST_SUM),
    LIST_MAX("list_max(list)", LIST_SUM),
    LIST_SORT(LISTS, "list_sort(list)", "the elements in rising order, nulls last"),
    LIST_FILTER(LISTS, "list_filter(list, x -> condition)", "the elements for which the condition is true"),
    LIST_MAP(LISTS, "list_map(list, x -> value)", "the value for each element");

    @SuppressWarnings("ImmutableEnumChecker") // A record of strings.
    private final Signature signature;

    ScalarFunction(Signature.Family family, String usage, String help) {
        signature = new Signature(family, usage, help);
    }

    /** Shares the family and the help of another. */
    ScalarFunction(String usage, ScalarFunction like) {
        this(like.signature.family(), usage, like.signature.help());
    }

    @Override
    public Signature signature() {
        return signature;
    }

    /** Checks the arguments of a call that has no lambda, and returns what computes it. */
    public BoundExpr bind(List<Operand> operands) {
        CallArguments call = CallArguments.of(signature, operands);
        return switch (this) {
            case ABS -> NumberFunctions.abs(call);
            case ROUND -> Rounding.bind(call);
            case FLOOR -> NumberFunctions.whole(call, NumberFunctions::floor, RoundingMode.FLOOR);
            case CEIL -> NumberFunctions.whole(call, NumberFunctions::ceil, RoundingMode.CEILING);
            case SQRT -> NumberFunctions.real(call, NumberFunctions::sqrt);
            case EXP -> NumberFunctions.real(call, NumberFunctions::exp);
            case LOG -> NumberFunctions.real(call, NumberFunctions::log);
            case LOG10 -> NumberFunctions.real(call, NumberFunctions::log10);
            case POW -> CallExpr.infallible(Type.FLOAT64, NumberFunctions::pow, call.floats(0), call.floats(1));
            case LEAST -> ConditionalFunctions.extreme(call, Operator.LESS);
            case GREATEST -> ConditionalFunctions.extreme(call, Operator.GREATER);
            case IS_NAN -> CallExpr.infallible(Type.BOOL, NumberFunctions::isNaN, call.floats(0));
            case HASH ->
                CallExpr.infallible(Type.UINT64, HashFunction::hash, call.get(0).bound());
            case COALESCE -> ConditionalFunctions.coalesce(call);
            case NULL_IF -> ConditionalFunctions.nullIf(call);
            case IF -> ConditionalFunctions.choose(call);
            case LENGTH ->
                isOfList(call)
                        ? CallExpr.infallible(Type.INT64, ListFunctions::length, call.list(0))
                        : ofText(call, Type.INT64, TextFunctions::length);
            case LOWER -> ofText(call, Type.STRING, new CaseKernel(false));
            case UPPER -> ofText(call, Type.STRING, new CaseKernel(true));
            case TRIM -> ofText(call, Type.STRING, TextFunctions::trim);
            case SUBSTR -> TextFunctions.bindSubstring(call);
            case CONCAT -> TextFunctions.bindConcat(call);
            case REPLACE -> TextFunctions.bindReplace(call);
            case CONTAINS -> isOfList(call) ? ListLookup.contains(call) : TextPredicates.bindContains(call);
            case STARTS_WITH -> TextPredicates.bindEdge(call, false);
            case ENDS_WITH -> TextPredicates.bindEdge(call, true);
            case MATCHES -> RegexKernel.bind(call);
            case SPLIT -> ofText(call, Type.listOf(Type.STRING), ListFunctions::split);
            case TO_HEX -> CallExpr.of(Type.STRING, BinaryFunctions::toHex, BinaryFunctions.binary(call));
            case FROM_HEX -> CallExpr.of(Type.BINARY, BinaryFunctions::fromHex, call.text(0));
            case YEAR, MONTH, DAY, WEEKDAY, HOUR, MINUTE, SECOND ->
                TimePart.valueOf(name()).bind(call);
            case TRUNCATE -> TruncateKernel.bind(call);
            case PARSE_DATE -> TimeParseKernel.bindDate(call);
            case PARSE_TIMESTAMP -> TimeParseKernel.bindTimestamp(call);
            case AT_ZONE -> ZoneConversions.bindAtZone(call);
            case TO_LOCAL -> ZoneConversions.bindToLocal(call);
            case EPOCH -> EpochFunctions.bindEpoch(call);
            case FROM_EPOCH -> EpochFunctions.bindFromEpoch(call);
            case SECONDS -> EpochFunctions.bindSeconds(call);
            case LIST_VALUE -> ListLiteral.bind(call);
            case RECORD -> RecordExprs.bindRecord(call);
            case SLICE -> ListFunctions.bindSlice(call);
            case LIST_JOIN -> TextFunctions.bindJoin(call);
            case LIST_SUM -> ListSumKernel.bind(call, false);
            case LIST_MEAN -> ListSumKernel.bind(call, true);
            case LIST_MIN -> ListFunctions.bindExtreme(call, -1);
            case LIST_MAX -> ListFunctions.bindExtreme(call, 1);
            case LIST_SORT -> ListFunctions.bindSort(call);
            case LIST_FILTER, LIST_MAP ->
                throw new PlanException(call.function() + " needs a name for the element and what to do with it, as in "
                        + call.function() + "(xs, x -> x > 0).");
        };
    }

    private static boolean isOfList(CallArguments call) {
        return TypeRules.isList(call.get(0).type());
    }

    /** Binds a function of texts that cannot fail. */
    private static BoundExpr ofText(CallArguments call, Type result, Kernel kernel) {
        BoundExpr[] texts = new BoundExpr[call.size()];
        for (int index = 0; index < texts.length; index++) {
            texts[index] = call.text(index);
        }
        return CallExpr.infallible(result, kernel, texts);
    }
}

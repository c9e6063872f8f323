package io.dstream.transforms.internal.function;

import static io.dstream.transforms.internal.function.type.Signature.Family.LISTS;
import static io.dstream.transforms.internal.function.type.Signature.Family.NULLS;
import static io.dstream.transforms.internal.function.type.Signature.Family.NUMBERS;
import static io.dstream.transforms.internal.function.type.Signature.Family.TEXT;
import static io.dstream.transforms.internal.function.type.Signature.Family.TIMES;

import io.dstream.PlanException;
import io.dstream.Type;
import io.dstream.expr.Expr;
import io.dstream.expr.Node;
import io.dstream.expr.Operator;
import io.dstream.transforms.internal.function.expr.BoundExpr;
import io.dstream.transforms.internal.function.expr.CallExpr;
import io.dstream.transforms.internal.function.expr.ConstantExpr;
import io.dstream.transforms.internal.function.expr.Kernel;
import io.dstream.transforms.internal.function.expr.TypeRules;
import io.dstream.transforms.internal.function.scalar.BinaryFunctions;
import io.dstream.transforms.internal.function.scalar.ConditionalFunctions;
import io.dstream.transforms.internal.function.scalar.EpochFunctions;
import io.dstream.transforms.internal.function.scalar.HashFunction;
import io.dstream.transforms.internal.function.scalar.ListFunctions;
import io.dstream.transforms.internal.function.scalar.ListLiteral;
import io.dstream.transforms.internal.function.scalar.ListLookup;
import io.dstream.transforms.internal.function.scalar.ListSumKernel;
import io.dstream.transforms.internal.function.scalar.NumberFunctions;
import io.dstream.transforms.internal.function.scalar.RealFunction;
import io.dstream.transforms.internal.function.scalar.Rounding;
import io.dstream.transforms.internal.function.scalar.text.CaseKernel;
import io.dstream.transforms.internal.function.scalar.text.JsonExtractKernel;
import io.dstream.transforms.internal.function.scalar.text.NumberParseKernel;
import io.dstream.transforms.internal.function.scalar.text.PadKernel;
import io.dstream.transforms.internal.function.scalar.text.PrintfKernel;
import io.dstream.transforms.internal.function.scalar.text.RegexFunctions;
import io.dstream.transforms.internal.function.scalar.text.RegexKernel;
import io.dstream.transforms.internal.function.scalar.text.TextFunctions;
import io.dstream.transforms.internal.function.scalar.text.TextPredicates;
import io.dstream.transforms.internal.function.scalar.text.TrimKernel;
import io.dstream.transforms.internal.function.scalar.time.AddMonthsKernel;
import io.dstream.transforms.internal.function.scalar.time.CalendarFunctions;
import io.dstream.transforms.internal.function.scalar.time.DateDiffKernel;
import io.dstream.transforms.internal.function.scalar.time.StrftimeKernel;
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
import java.util.stream.LongStream;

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
    LOG2("log2(x)", SQRT),
    LOG1P(NUMBERS, "log1p(x)", "`log(1 + x)`, precise near 0"),
    SIN(NUMBERS, "sin(x)", "float64, with angles in radians"),
    COS("cos(x)", SIN),
    TAN("tan(x)", SIN),
    ASIN("asin(x)", SIN),
    ACOS("acos(x)", SIN),
    ATAN("atan(x)", SIN),
    ATAN2("atan2(y, x)", SIN),
    DEGREES("degrees(x)", SIN),
    RADIANS("radians(x)", SIN),
    PI("pi()", SIN),
    SIGN(NUMBERS, "sign(x)", "-1, 0 or 1, also of a duration; 0 for NaN"),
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
    TRIM(
            TEXT,
            "trim(text[, characters])",
            "without those characters, or else white space and no-break spaces, at both ends or at one"),
    LTRIM("ltrim(text[, characters])", TRIM),
    RTRIM("rtrim(text[, characters])", TRIM),
    LPAD(TEXT, "lpad(text, length[, fill])", "filled on that side, by default with spaces, or cut to the length"),
    RPAD("rpad(text, length[, fill])", LPAD),
    LEFT(TEXT, "left(text, n)", "the first or last `n` code points, or all but `-n`"),
    RIGHT("right(text, n)", LEFT),
    STRPOS(TEXT, "strpos(text, part)", "where it first occurs, from 1, or 0"),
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
    REGEXP_EXTRACT(
            TEXT,
            "regexp_extract(text, 'pattern'[, group])",
            "the first match or a numbered group of it, or `''` if there is none; `_all` lists every match"),
    REGEXP_EXTRACT_ALL("regexp_extract_all(text, 'pattern'[, group])", REGEXP_EXTRACT),
    REGEXP_REPLACE(
            TEXT,
            "regexp_replace(text, 'pattern', new[, 'first'])",
            "with every match replaced, or the first; in `new`, `\\1` is a group and `\\\\` a backslash"),
    PARSE_NUMBER(
            TEXT,
            "parse_number(text[, ','][, 'null'])",
            "float64 from `$1,204.50`, `5 EUR`, `12%` (12) or `(4.5)` (negative), with a decimal comma if given;"
                    + " blank text is null, and other text fails or, with `'null'`, is null"),
    PRINTF(
            TEXT,
            "printf('format'[, x, ...])",
            "C's `%d %x %f %e %s`, with flags, width and precision; `%,.2f` groups thousands; a decimal rounds as"
                    + " `round` does"),
    JSON_EXTRACT_STRING(
            TEXT,
            "json_extract_string(text, 'path'[, 'null'])",
            "the value at a path such as `'$.a[0].\"b c\"'` as text, or null; text that is not JSON fails or, with"
                    + " `'null'`, is null"),
    SHA256(TEXT, "sha256(x)", "the digest of text or binary, in hexadecimal"),
    MD5("md5(x)", SHA256),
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
    DATE(TIMES, "date(x[, 'zone'])", "the date of a timestamp, an instant or ISO text"),
    MAKE_DATE(TIMES, "make_date(year, month, day)", "a date; one that does not exist fails"),
    ADD_MONTHS(
            TIMES,
            "add_months(x, n[, 'zone'])",
            "the same day `n` months on, or that month's last; also written `x + '3mo'` or `x - '1y'`"),
    DATE_DIFF(
            TIMES,
            "date_diff('unit', from, to[, 'zone'])",
            "how often a new `year`, `quarter`, `month`, `day`, `hour`, `minute` or `second` starts; `week` is days over 7"),
    DATE_SUB(TIMES, "date_sub('unit', from, to[, 'zone'])", "the whole units that pass, as in an age"),
    STRFTIME(TIMES, "strftime(x, 'pattern'[, 'zone'])", "text, by [directives](#date-patterns) such as `'%d.%m.%Y'`"),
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
            case LOG2, LOG1P, SIN, COS, TAN, ASIN, ACOS, ATAN, DEGREES, RADIANS ->
                NumberFunctions.real(call, RealFunction.valueOf(name()));
            case ATAN2 -> CallExpr.infallible(Type.FLOAT64, NumberFunctions::atan2, call.floats(0), call.floats(1));
            case PI -> ConstantExpr.of(Math.PI);
            case SIGN -> NumberFunctions.sign(call);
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
            case TRIM, LTRIM, RTRIM -> ofText(call, Type.STRING, new TrimKernel(this != RTRIM, this != LTRIM));
            case LPAD, RPAD -> PadKernel.bind(call, this == LPAD);
            case LEFT -> CallExpr.infallible(Type.STRING, TextFunctions::left, call.text(0), call.integer(1));
            case RIGHT -> CallExpr.infallible(Type.STRING, TextFunctions::right, call.text(0), call.integer(1));
            case STRPOS -> ofText(call, Type.INT64, TextFunctions::position);
            case SUBSTR -> TextFunctions.bindSubstring(call);
            case CONCAT -> TextFunctions.bindConcat(call);
            case REPLACE -> TextFunctions.bindReplace(call);
            case CONTAINS -> isOfList(call) ? ListLookup.contains(call) : TextPredicates.bindContains(call);
            case STARTS_WITH -> TextPredicates.bindEdge(call, false);
            case ENDS_WITH -> TextPredicates.bindEdge(call, true);
            case MATCHES -> RegexKernel.bind(call);
            case REGEXP_EXTRACT -> RegexFunctions.bindExtract(call);
            case REGEXP_EXTRACT_ALL -> RegexFunctions.bindExtractAll(call);
            case REGEXP_REPLACE -> RegexFunctions.bindReplace(call);
            case PARSE_NUMBER -> NumberParseKernel.bind(call);
            case PRINTF -> PrintfKernel.bind(call);
            case JSON_EXTRACT_STRING -> JsonExtractKernel.bind(call);
            case SHA256 -> BinaryFunctions.bindDigest(call, "SHA-256");
            case MD5 -> BinaryFunctions.bindDigest(call, "MD5");
            case SPLIT -> ofText(call, Type.listOf(Type.STRING), ListFunctions::split);
            case TO_HEX -> CallExpr.of(Type.STRING, BinaryFunctions::toHex, BinaryFunctions.binary(call));
            case FROM_HEX -> CallExpr.of(Type.BINARY, BinaryFunctions::fromHex, call.text(0));
            case YEAR, MONTH, DAY, WEEKDAY, HOUR, MINUTE, SECOND ->
                TimePart.valueOf(name()).bind(call);
            case TRUNCATE -> TruncateKernel.bind(call);
            case DATE -> CalendarFunctions.bindDate(call);
            case MAKE_DATE -> CalendarFunctions.bindMakeDate(call);
            case ADD_MONTHS -> AddMonthsKernel.bind(call);
            case DATE_DIFF, DATE_SUB -> DateDiffKernel.bind(call, this == DATE_SUB);
            case STRFTIME -> StrftimeKernel.bind(call);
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

    /** Estimates in how many words a text or a list that it gives fits, from the same estimate for each argument. */
    public long resultWords(List<Expr> arguments, LongStream argumentWords) {
        return switch (this) {
            case CONCAT, PRINTF, LIST_VALUE, RECORD -> Math.max(argumentWords.sum(), 1);
            case LPAD, RPAD ->
                arguments.size() > 1
                                && arguments.get(1).node() instanceof Node.Literal literal
                                && literal.value() instanceof Long length
                        ? Math.max(length.intValue(), 0) / Long.BYTES + 1L
                        : argumentWords.max().orElse(1);
            case SHA256 -> 8;
            default -> argumentWords.max().orElse(1);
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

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
import io.dstream.transforms.internal.function.scalar.text.SplitKernel;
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
    ABS(NUMBERS, "abs(x)", "the absolute value of a number or a duration"),
    ROUND(
            NUMBERS,
            "round(x[, digits])",
            "`x` rounded as it prints, with halves away from zero, so 1.005 goes to 1.01; `digits` may be"
                    + " negative, and an integer stays an integer"),
    FLOOR(NUMBERS, "floor(x)", "`x` rounded down or up; a float stays a float"),
    CEIL("ceil(x)", FLOOR),
    SQRT(NUMBERS, "sqrt(x)", "a float64, which is NaN outside the domain; `log` is the natural logarithm"),
    EXP("exp(x)", SQRT),
    LOG("log(x)", SQRT),
    LOG10("log10(x)", SQRT),
    POW("pow(x, y)", SQRT),
    LOG2("log2(x)", SQRT),
    LOG1P(NUMBERS, "log1p(x)", "`log(1 + x)`, precise near 0"),
    SIN(NUMBERS, "sin(x)", "a float64; angles are in radians"),
    COS("cos(x)", SIN),
    TAN("tan(x)", SIN),
    ASIN("asin(x)", SIN),
    ACOS("acos(x)", SIN),
    ATAN("atan(x)", SIN),
    ATAN2("atan2(y, x)", SIN),
    DEGREES("degrees(x)", SIN),
    RADIANS("radians(x)", SIN),
    PI("pi()", SIN),
    SIGN(NUMBERS, "sign(x)", "-1, 0 or 1 for a number or a duration, and 0 for NaN"),
    LEAST(NUMBERS, "least(x, ...)", "the least or greatest argument that is not null"),
    GREATEST("greatest(x, ...)", LEAST),
    IS_NAN(NUMBERS, "is_nan(x)", "whether `x` is NaN"),
    HASH(
            NUMBERS,
            "hash(x)",
            "a uint64 that is the same in every run and for equal values, such as 3 and 3.0; it is not cryptographic"),
    COALESCE(NULLS, "coalesce(x, ...)", "the first argument that is not null"),
    NULL_IF(NULLS, "null_if(x, value)", "null if `x` equals `value`, and otherwise `x`"),
    IF(NULLS, "if(condition, a, b)", "`a` if the condition is true, and otherwise `b`"),
    LENGTH(TEXT, "length(text)", "the number of code points"),
    LOWER(TEXT, "lower(text)", "the text in that case, whatever the locale"),
    UPPER("upper(text)", LOWER),
    TRIM(
            TEXT,
            "trim(text[, characters])",
            "the text without those characters at both ends or one; the default is white space, including"
                    + " no-break spaces"),
    LTRIM("ltrim(text[, characters])", TRIM),
    RTRIM("rtrim(text[, characters])", TRIM),
    LPAD(
            TEXT,
            "lpad(text, length[, fill])",
            "the text padded on that side, by default with spaces, or cut to the length"),
    RPAD("rpad(text, length[, fill])", LPAD),
    LEFT(TEXT, "left(text, n)", "the first or last `n` code points; a negative `n` drops that many from the other end"),
    RIGHT("right(text, n)", LEFT),
    STRPOS(TEXT, "strpos(text, part)", "the position of the first occurrence, or 0 if there is none"),
    SUBSTR(TEXT, "substr(text, start[, length])", "part of the text; a negative start counts from the end"),
    CONCAT(TEXT, "concat(x, ...)", "the arguments joined as text, skipping nulls"),
    REPLACE(TEXT, "replace(text, old, new)", "the text with every `old` replaced; an empty `old` changes nothing"),
    CONTAINS(TEXT, "contains(text, part)", "whether the text has that part"),
    STARTS_WITH("starts_with(text, part)", CONTAINS),
    ENDS_WITH("ends_with(text, part)", CONTAINS),
    MATCHES(TEXT, "matches(text, 'pattern')", "whether a `java.util.regex` pattern is found anywhere in the text"),
    REGEXP_EXTRACT(
            TEXT,
            "regexp_extract(text, 'pattern'[, group])",
            "the first match or a numbered group of it, or `''` if there is none; `_all` gives a list of every match"),
    REGEXP_EXTRACT_ALL("regexp_extract_all(text, 'pattern'[, group])", REGEXP_EXTRACT),
    REGEXP_REPLACE(
            TEXT,
            "regexp_replace(text, 'pattern', new[, 'first'])",
            "the text with every match replaced, or only the first; in `new`, `\\1` is a group and `\\\\` is"
                    + " a backslash"),
    PARSE_NUMBER(
            TEXT,
            "parse_number(text[, ','][, 'null'])",
            "a float64 from text such as `$1,204.50`, `5 EUR`, `12%` (12) or `(4.5)` (negative); `','` sets"
                    + " a decimal comma; blank text gives null, and other text fails unless you pass `'null'`"),
    PRINTF(
            TEXT,
            "printf('format'[, x, ...])",
            "text formatted as in C, by `%d %x %f %e %s` with flags, width and precision; `%,.2f` groups thousands"),
    JSON_EXTRACT_STRING(
            TEXT,
            "json_extract_string(text, 'path'[, 'null'])",
            "the text at a path such as `'$.a[0].\"b c\"'`, or null if it is absent; invalid JSON fails"
                    + " unless you pass `'null'`"),
    SHA256(TEXT, "sha256(x)", "the digest of text or binary, in hexadecimal"),
    MD5("md5(x)", SHA256),
    SPLIT(TEXT, "split(text, separator)", "a list of strings; an empty separator gives the characters"),
    TO_HEX(TEXT, "to_hex(binary)", "hexadecimal text from bytes, and the reverse; `from_hex` allows a leading `\\x`"),
    FROM_HEX("from_hex(text)", TO_HEX),
    YEAR(
            TIMES,
            "year(x[, 'zone'])",
            "that part of a date or a timestamp, or of an instant in a zone; Monday is 1 and Sunday is 7"),
    MONTH("month(x[, 'zone'])", YEAR),
    DAY("day(x[, 'zone'])", YEAR),
    WEEKDAY("weekday(x[, 'zone'])", YEAR),
    HOUR(TIMES, "hour(x[, 'zone'])", "that part of a time, a timestamp, or an instant in a zone, as a whole number"),
    MINUTE("minute(x[, 'zone'])", HOUR),
    SECOND("second(x[, 'zone'])", HOUR),
    TRUNCATE(TIMES, "truncate(x, 'period'[, 'zone'])", "the start of the period that holds `x`, in the type of `x`"),
    DATE(TIMES, "date(x[, 'zone'])", "the date of a timestamp, an instant or ISO text"),
    MAKE_DATE(TIMES, "make_date(year, month, day)", "a date, or an error if there is no such date"),
    ADD_MONTHS(
            TIMES,
            "add_months(x, n[, 'zone'])",
            "the same day `n` months later, or the last day of that month; you can also write `x + '3mo'` or"
                    + " `x - '1y'`"),
    DATE_DIFF(
            TIMES,
            "date_diff('unit', from, to[, 'zone'])",
            "how many times a new `year`, `quarter`, `month`, `day`, `hour`, `minute` or `second` starts"
                    + " between the two; `week` divides the days by 7"),
    DATE_SUB(TIMES, "date_sub('unit', from, to[, 'zone'])", "the number of whole units between the two, as in an age"),
    STRFTIME(
            TIMES,
            "strftime(x, 'pattern'[, 'zone'])",
            "text formatted by [directives](#date-patterns) such as `'%d.%m.%Y'`"),
    PARSE_DATE(
            TIMES,
            "parse_date(text, 'pattern'[, 'null'])",
            "a date; text that does not fit fails, unless you pass `'null'` to get null"),
    PARSE_TIMESTAMP(
            TIMES,
            "parse_timestamp(text, 'pattern'[, 'null'])",
            "a timestamp in the same way, or an instant if the pattern has an offset or a zone"),
    AT_ZONE(
            TIMES,
            "at_zone(timestamp, 'zone'[, 'choice'])",
            "the instant at which the zone's clocks show that timestamp"),
    TO_LOCAL(TIMES, "to_local(instant, 'zone')", "the timestamp that the zone's clocks show at that instant"),
    EPOCH(
            TIMES,
            "epoch(x[, 'unit'])",
            "the seconds since 1970 as a float64, or the whole `s`, `ms`, `us` or `ns` as an int64; a date"
                    + " or a timestamp is taken as UTC"),
    FROM_EPOCH(
            TIMES,
            "from_epoch(x[, 'unit'])",
            "the instant that many units after the start of 1970; the default is seconds"),
    SECONDS(TIMES, "seconds(duration)", "the seconds in a duration, or since midnight for a time, as a float64"),
    LIST_VALUE(LISTS, "list_value([x, ...])", "a list, also written `[x, y]`"),
    RECORD(LISTS, "record('name', x, ...)", "a record, also written `{name: x, other: y}`"),
    SLICE(
            LISTS,
            "slice(list, from[, to])",
            "the elements from index `from` to just before `to`, also written `xs[1:3]` or `xs[:-1]`"),
    LIST_JOIN(
            LISTS,
            "list_join(list, separator)",
            "the elements joined as text, skipping nulls; null if they are all null"),
    LIST_SUM(LISTS, "list_sum(list)", "that aggregate of the elements, skipping nulls; null if there are no values"),
    LIST_MEAN("list_mean(list)", LIST_SUM),
    LIST_MIN("list_min(list)", LIST_SUM),
    LIST_MAX("list_max(list)", LIST_SUM),
    LIST_SORT(LISTS, "list_sort(list)", "the elements in ascending order, with nulls last"),
    LIST_FILTER(LISTS, "list_filter(list, x -> condition)", "the elements for which the condition is true"),
    LIST_MAP(LISTS, "list_map(list, x -> value)", "a list of the value for each element");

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
            case MATCHES -> RegexFunctions.bindMatches(call);
            case REGEXP_EXTRACT -> RegexFunctions.bindExtract(call);
            case REGEXP_EXTRACT_ALL -> RegexFunctions.bindExtractAll(call);
            case REGEXP_REPLACE -> RegexFunctions.bindReplace(call);
            case PARSE_NUMBER -> NumberParseKernel.bind(call);
            case PRINTF -> PrintfKernel.bind(call);
            case JSON_EXTRACT_STRING -> JsonExtractKernel.bind(call);
            case SHA256 -> BinaryFunctions.bindDigest(call, "SHA-256");
            case MD5 -> BinaryFunctions.bindDigest(call, "MD5");
            case SPLIT -> ofText(call, Type.listOf(Type.STRING), new SplitKernel());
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

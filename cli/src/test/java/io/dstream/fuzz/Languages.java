package io.dstream.fuzz;

import static io.dstream.fuzz.Mutations.pick;

import io.dstream.stats.formula.Design;
import io.dstream.transforms.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** Expressions and formulas, with the small languages inside their constants: types, patterns, periods and zones. */
final class Languages {
    private static final List<String> EXPRESSIONS = """
            k + 1 - x * 2.5 / f // 3 % -k + d
            b and not (i < u or s is null) and k in (1, 2, 3) and x not between 0 and 1e3
            s || k::varchar not like '%a!_' escape '!' or if(b, s, raw::text) ilike s
            sum(k) filter (where b) + count(distinct s) + last(k) filter (where s like '_%')
            case when k > 1 then s when b then 'it''s' else concat(s, "day", raw) end
            coalesce(null_if(k, 2), least(x, f, 3), greatest(d, wide))
            round(x, 2) + round(wide, -3) + round(k, -1) + pow(abs(f), floor(d)) + hash(r)
            replace(substr(upper(trim(s)), -3, 2), 'A', 'aa') = to_hex(from_hex('00ff'))
            matches(s, '^(a+)+(b|c|)*[^x-z]{2,30}(?<!q)\\1$') or contains(s, 'aab')
            try_cast(s as decimal(10,2)) + cast(k as int16)
            try_cast('[{"a":[1]}]' as list<record<a: list<int8>>>)
            parse_timestamp(s, 'dd/MM/yyyy[ HH:mm:ss.SSS XXX]', 'null') is null or parse_date(s, '%d/%m/%Y', 'null') < day
            truncate(ts, '3mo') + '90s' < to_local(truncate(at, '1d', 'Europe/Berlin'), '+02:00') - 'PT1H30M'
            epoch(at_zone(ts, 'Europe/Berlin', 'later'), 'ms') + year(from_epoch(k, 's'), 'UTC') + seconds(wait * 2)
            list_sum(list_map(list_filter(xs, e -> e > k), e -> e * xs[0])) + length(split(s, ''))
            regexp_replace(regexp_extract(s, '(a+|[^b]??){1,3}$', 1), '(?i)(.)b*', '\\\\1') in (list_join(regexp_extract_all(s, 'a|'), s))
            printf('%,08.2f %-3s %x %.1e', wide, rpad(ltrim(s, 'a'), k, right(s, -1)), i, parse_number(s, ',', 'null'))
            json_extract_string(r, '$.b[0]', 'null') = sha256(raw) or strpos(s, 'a') > sign(d) * atan2(x, log2(f))
            strftime(add_months(at, k, 'Europe/Berlin'), '%F %-I%p %G-%V %.3f %:z', 'UTC') < strftime(date(ts - '1y'), '%j')
            date_diff('month', day, ts) + date_sub('week', make_date(i, k, 28), day)
            {a: [k, x, null][1:], 'b c': [xs[:-k], []], r: r}
            list_sort(r.b * 2)[-1] + length(rs.a) + list_max(xs + xs)
            sum(k) / count(*) + quantile(f, 0.25) + corr(x, f) + count_distinct(s) + length(list(r))
            lag(k, 2) + lead(f, 3) + rank(s) + row_number() - mean(d)
            """.lines().toList();

    private static final TextMutations EXPRESSION = new TextMutations(
            List.of(
                    "(|)|[|]|,|'|\"|.|->|*|+k|<|not | or b| is null| as |null|case when |'1d'|i|u|x|s|raw|wide|day|t|at|wait|xs|r|rs"
                            .split("\\|", -1)),
            """
            (_)
            -(_)
            abs(_)
            (_ + 1)
            (_ in (1, 2))
            (_ between 1 and 2)
            coalesce(_, null)
            null_if(_, null)
            least(_, null)
            case when b then _ end
            cast(_ as string)
            concat(_, s)
            replace(_, 'a', 'aa')
            split(_, '')
            list_map(xs, e -> _)
            list_sum(list_map(xs, e -> _))
            sum(_)
            lag(_)
            xs[_]
            list<_>
            [_]
            {a: _}
            [_, null][k:]
            (_)*
            """.lines().toList());

    private static final List<String> FORMULAS = """
            k ~ f + s * b - 1
            log(k + 1) ~ (f + d + s + b)^3 - f:d + 0
            ~ s / (b + I(f^2)) + offset(log(k + 1)) + factor(k):relevel(s, ref = 'a')
            "k" ~ (. - s)^2 + `d`:I(f > 1)
            ~ I(f + 1) * I(d + 1) * (I(k + 1) + sqrt(f)):factor(k % 2)
            """.lines().toList();

    private static final TextMutations FORMULA = TextMutations.of(
            "~ + - * : / ^ ^9 ^9999 ( ) , = . 0 1 I( factor( relevel( offset( ref ' \" ` +f *s :. *. c.d",
            "(_) (_)^2 (_):(f+d) (_*.) (f+_)^9 -(_) I(_) I(_^2) log(_) factor(_) offset(_)");

    private Languages() {}

    static Runnable expression(Path folder, Random random) throws IOException {
        String sound = pick(random, EXPRESSIONS);
        String text = saved(EXPRESSION.mutate(sound, random), folder);
        Pipeline table = Pipeline.from(Tables.ALL);
        return () -> {
            Pipeline steps;
            if (sound.startsWith("sum")) {
                steps = table.segment("b").aggregate("y = " + text);
            } else if (sound.startsWith("lag")) {
                steps = table.window("y = " + text);
            } else {
                steps = random.nextInt(5) == 0 ? table.filter(text) : table.mutate("y = " + text);
            }
            steps.explain();
            Tables.use(steps, random);
        };
    }

    static Runnable formula(Path folder, Random random) throws IOException {
        String text = saved(FORMULA.mutate(pick(random, FORMULAS), random), folder);
        Pipeline table = Pipeline.from(Tables.ALL).with(Tables.SETTINGS).select("k", "f", "d", "s", "b");
        return () -> Tables.use(table.then(Design.of(text)), random);
    }

    private static String saved(String text, Path folder) throws IOException {
        Files.writeString(folder.resolve("text"), text);
        return text;
    }
}

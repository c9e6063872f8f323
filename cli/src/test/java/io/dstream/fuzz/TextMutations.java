package io.dstream.fuzz;

import static io.dstream.fuzz.Mutations.pick;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Changes to text, a token at a time.
 *
 * @param words tokens of the language to put in
 * @param brackets what it can nest in, with an underscore for the inside
 */
record TextMutations(List<String> words, List<String> brackets) {
    static final TextMutations JSON = of(
            "{ } [ ] , : \" \\ \\u \\ud800 \\u0000 null true \"a\" \"a\":1, \"NaN\" [] {} \n \r",
            "[_] {\"a\":_} [_,1] {\"a\":[_]} list<_>");

    private static final Pattern TOKEN = Pattern.compile("(?s)\\w+|.");
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final Pattern NUMBER = Pattern.compile("\\d+");
    private static final List<String> ODD_WORDS = List.of(
            "", " ", "\0", "\u001b[2J", "\ufeff", "\u00a0", "é", "😀", "-", ".", "e", "1e999", "1e-999", "1e999999999");

    /** Enough for quadratic work to look like a hang. */
    private static final int MOST_ADDED = 300_000;

    /** Takes lists that spaces separate. */
    static TextMutations of(String words, String brackets) {
        return new TextMutations(List.of(words.split(" ", -1)), List.of(brackets.split(" ", -1)));
    }

    /** Changes a file, at times as bytes, which breaks its encoding. */
    Path rewrite(Path file, Random random) throws IOException {
        byte[] bytes = mutate(Files.readString(file), random).getBytes(UTF_8);
        return Files.write(file, random.nextInt(10) == 0 ? Mutations.of(bytes, random) : bytes);
    }

    String mutate(String text, Random random) {
        List<String> tokens = new ArrayList<>(
                TOKEN.matcher(text).results().map(MatchResult::group).toList());
        tokens.add("");
        do {
            if (random.nextInt(3) == 0) {
                changeAnywhere(tokens, random);
            } else {
                changeWithinSyntax(tokens, random);
            }
        } while (random.nextInt(4) == 0);
        return String.join("", tokens);
    }

    private void changeAnywhere(List<String> tokens, Random random) {
        int at = random.nextInt(tokens.size());
        int end = Math.min(at + (random.nextBoolean() ? 1 : 1 + random.nextInt(12)), tokens.size());
        replace(tokens.subList(at, end), old -> switch (random.nextInt(6)) {
            case 0 -> pick(random, words);
            case 1 -> pick(random, words) + old;
            case 2 -> pick(random, ODD_WORDS) + (random.nextBoolean() ? old : "");
            case 3 -> old + repeat(old, random);
            case 4 -> repeat(pick(random, words), random) + old;
            default -> nest(old, random);
        });
    }

    /** What lies between two tokens that are alike, such as commas or line ends, can mostly be repeated or left out. */
    private void changeWithinSyntax(List<String> tokens, Random random) {
        int at = random.nextInt(tokens.size());
        int period = tokens.subList(at + 1, tokens.size()).indexOf(tokens.get(at)) + 1;
        List<String> stretch = tokens.subList(at, at + period);
        switch (random.nextInt(9)) {
            case 0 -> replace(stretch, old -> random.nextInt(3) == 0 ? "" : old + repeat(old, random));
            case 1 -> replace(stretch, old -> repeatWithNewNames(old, random));
            case 2 -> replace(tokens, old -> nest(old, random));
            case 3, 4 -> replace(oneOf(tokens, WORD, random), old -> nest(old, random));
            case 5 -> replace(oneOf(tokens, WORD, random), old -> old + repeat(old, random));
            case 6 -> replace(oneOf(tokens, NUMBER, random), old -> Long.toString(Mutations.number(0, random)));
            default -> {
                String other = oneOf(random.nextBoolean() ? tokens : words, WORD, random)
                        .get(0);
                replace(oneOf(tokens, WORD, random), old -> other);
            }
        }
    }

    /** Returns a view of one token, which is of the given kind if there are such. */
    private static List<String> oneOf(List<String> tokens, Pattern kind, Random random) {
        int[] places = IntStream.range(0, tokens.size())
                .filter(place -> kind.matcher(tokens.get(place)).matches())
                .toArray();
        int at = places.length == 0 ? 0 : places[random.nextInt(places.length)];
        return tokens.subList(at, at + 1);
    }

    private static void replace(List<String> range, UnaryOperator<String> change) {
        String changed = change.apply(String.join("", range));
        range.clear();
        range.add(changed);
    }

    private static String repeat(String piece, Random random) {
        return piece.repeat(count(piece, random));
    }

    /** Makes many distinct columns, keys or terms. */
    private static String repeatWithNewNames(String piece, Random random) {
        int end =
                WORD.matcher(piece).results().findFirst().map(MatchResult::end).orElse(0);
        StringBuilder text = new StringBuilder();
        for (int left = count(piece + "12345", random); left > 0; left--) {
            text.append(piece, 0, end).append(left).append(piece, end, piece.length());
        }
        return text + piece;
    }

    private String nest(String inside, Random random) {
        String bracket = pick(random, brackets);
        int hole = bracket.lastIndexOf('_');
        int depth = count(bracket, random);
        return bracket.substring(0, hole).repeat(depth)
                + inside
                + bracket.substring(hole + 1).repeat(depth);
    }

    /** Returns a few, or a number around the limits on nesting, or at times very many. */
    private static int count(String piece, Random random) {
        int most = MOST_ADDED / (piece.length() + 1);
        int kind = random.nextInt(16);
        return Math.min(
                most, kind < 8 ? 1 + random.nextInt(3) : random.nextInt(kind < 14 ? 110 : kind < 15 ? 3000 : most + 1));
    }
}

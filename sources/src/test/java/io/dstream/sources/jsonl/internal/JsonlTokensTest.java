package io.dstream.sources.jsonl.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.dstream.internal.convert.JsonSyntax;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonlTokensTest {
    private static final List<String> VALUES = List.of(
            "0",
            "-0",
            "12345678901234567890",
            "-1.50",
            "1e5",
            "2.5E-3",
            "NaN",
            "-Infinity",
            "+INF",
            "true",
            "false",
            "null",
            "\"\"",
            "\"a longer text\"",
            "\"é\\u00e9\\u20AC\\n\\/\\\\\\\"\"",
            "[]",
            "{}",
            "[1, [\"x\"] ,{}]",
            "{ \"k\\t\":\t{\"a key that is longer than two words\":1}}");
    private static final String DAMAGE = "{}[]\",:\\ \t01.eE+-untfIN\u0001é";

    @Test
    void takesWhatJacksonTakesAndReadsItAlike() {
        Random random = new Random(3);
        JsonlTokens tokens = new JsonlTokens();
        int taken = 0;
        int rounds = 20_000;
        for (int round = 0; round < rounds; round++) {
            StringBuilder line = new StringBuilder("{\"a\":" + pick(random) + ", \"b\": " + pick(random) + "}");
            for (int edits = random.nextInt(3); edits > 0; edits--) {
                int at = 1 + random.nextInt(line.length() - 1);
                int damage = random.nextInt(DAMAGE.length());
                line.replace(at, at + random.nextInt(2), DAMAGE.substring(damage, damage + random.nextInt(2)));
            }
            byte[] bytes = line.toString().getBytes(StandardCharsets.UTF_8);

            List<String> expected = byJackson(bytes);
            assertThat(byTokens(bytes, tokens)).as(line.toString()).isEqualTo(expected);
            taken += expected == null ? 0 : 1;
        }
        assertThat(taken).isBetween(rounds / 4, rounds * 3 / 4);
    }

    @Test
    void pairOfEscapesIsOneCharacter() {
        byte[] line = "{\"\\ud83d\\udc22\":\"\\uD83D\\uDC22!\"}".getBytes(StandardCharsets.UTF_8);

        assertThat(byTokens(line, new JsonlTokens())).containsExactly("START_OBJECT", "🐢", "VALUE_STRING 🐢!");
    }

    private static String pick(Random random) {
        return VALUES.get(random.nextInt(VALUES.size()));
    }

    private static List<String> byJackson(byte[] line) {
        List<String> seen = new ArrayList<>();
        try (JsonParser json = JsonSyntax.FACTORY.createParser(line)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (json.getParsingContext().getNestingDepth() <= (token.isStructStart() ? 1 : 0)
                        && token != JsonToken.START_OBJECT
                        && token != JsonToken.END_OBJECT) {
                    return null;
                }
                if (token == JsonToken.FIELD_NAME) {
                    seen.add(json.getText());
                } else if (!token.isStructEnd()) {
                    seen.add(token.isStructStart() ? token.name() : token + " " + json.getText());
                }
            }
        } catch (IOException refused) {
            return null;
        }
        return seen;
    }

    private static List<String> byTokens(byte[] line, JsonlTokens tokens) {
        JsonlBlock block = new JsonlBlock();
        block.reserve(line.length);
        System.arraycopy(line, 0, block.bytes, 0, line.length);
        block.bytes[line.length] = '\n';
        block.length = line.length;
        List<String> seen = new ArrayList<>();
        tokens.readRows(block, Integer.MAX_VALUE, () -> walk(JsonToken.START_OBJECT, tokens, seen));
        return block.fault == null ? seen : null;
    }

    private static void walk(JsonToken token, JsonlTokens tokens, List<String> seen) {
        if (token == JsonToken.START_OBJECT) {
            seen.add(token.name());
            for (String key = tokens.nextKey(); key != null; key = tokens.nextKey()) {
                seen.add(key);
                walk(tokens.nextValue(), tokens, seen);
            }
        } else if (token == JsonToken.START_ARRAY) {
            seen.add(token.name());
            for (JsonToken element = tokens.nextElement(); element != null; element = tokens.nextElement()) {
                walk(element, tokens, seen);
            }
        } else {
            tokens.loadText(token);
            seen.add(token + " "
                    + new String(tokens.text, tokens.start, tokens.end - tokens.start, StandardCharsets.UTF_8));
        }
    }
}

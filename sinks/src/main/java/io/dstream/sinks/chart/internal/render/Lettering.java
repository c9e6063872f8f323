package io.dstream.sinks.chart.internal.render;

import io.dstream.Run;
import io.dstream.internal.text.Messages;
import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Makes a user's text fit to be drawn, and measures it. */
final class Lettering {
    static final Font PLAIN = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    static final Font HEADING = new Font(Font.SANS_SERIF, Font.BOLD, 12);
    static final Font TITLE = new Font(Font.SANS_SERIF, Font.BOLD, 16);

    private static final FontRenderContext SMOOTH = new FontRenderContext(null, true, true);
    private static final String CUT = "...";

    /** The characters that are shown before the first in which two labels differ. */
    private static final int LEAD = 5;

    private final boolean drawsGlyphs;
    private String firstMissing = "";

    /** Takes whether the glyphs come from this machine's fonts. Those of an SVG are its viewer's. */
    Lettering(boolean drawsGlyphs) {
        this.drawsGlyphs = drawsGlyphs;
    }

    /** Returns text on one line, cut short if need be. */
    String shown(String text, int most) {
        return cut(drawable(text).codePoints().toArray(), 0, most);
    }

    /** Returns labels as they are shown. Those that would look alike show where they differ, or else are numbered. */
    List<String> distinct(List<String> labels, int most) {
        List<int[]> whole = labels.stream()
                .map(label -> drawable(label).codePoints().toArray())
                .toList();
        List<String> starts = whole.stream().map(label -> cut(label, 0, most)).toList();
        List<String> shown = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (int index = 0; index < whole.size(); index++) {
            int[] label = whole.get(index);
            int shared = 0;
            for (int other = 0; other < whole.size(); other++) {
                if (starts.get(other).equals(starts.get(index))) {
                    shared = Math.max(shared, Arrays.mismatch(label, whole.get(other)));
                }
            }
            String text = shared == 0 ? starts.get(index) : around(label, shared, most);
            String unique = text;
            for (int copy = 2; !taken.add(unique); copy++) {
                unique = text + " (" + copy + ")";
            }
            shown.add(unique);
        }
        return shown;
    }

    /** Returns the start of a long label, and the part around a place in it. */
    private static String around(int[] label, int place, int most) {
        int head = most / 3;
        int room = most - head - CUT.length();
        int from = Math.max(head, Math.min(place - Math.min(LEAD, room / 3), label.length - room));
        return label.length <= most ? cut(label, 0, most) : new String(label, 0, head) + CUT + cut(label, from, room);
    }

    private static String cut(int[] text, int from, int most) {
        int length = text.length - from;
        return length <= most ? new String(text, from, length) : new String(text, from, most - CUT.length()) + CUT;
    }

    /** Leaves only characters that XML allows, and spells out those that would be drawn as boxes. */
    private String drawable(String text) {
        StringBuilder drawable = new StringBuilder();
        Messages.visible(text)
                .replaceAll("[\\p{Cs}\\x{FFFE}\\x{FFFF}]", "?")
                .codePoints()
                .forEach(character -> {
                    if (!drawsGlyphs || (PLAIN.canDisplay(character) && HEADING.canDisplay(character))) {
                        drawable.appendCodePoint(character);
                    } else {
                        firstMissing = firstMissing.isEmpty() ? Character.toString(character) : firstMissing;
                        drawable.append(String.format(Locale.ROOT, "\\u%04x", character));
                    }
                });
        return drawable.toString();
    }

    /** Tells the user if any character was spelt out. */
    void reportMissing(Run run) {
        if (!firstMissing.isEmpty()) {
            run.notice(
                    "No installed font has " + Messages.quote(firstMissing) + ", so the chart shows the codes of such"
                            + " characters. Install a font that has them, or draw an .svg, which uses its viewer's fonts.");
        }
    }

    /** A character that no font here has is taken to be square. */
    static int width(Font font, String text) {
        StringBuilder known = new StringBuilder();
        text.codePoints().filter(font::canDisplay).forEach(known::appendCodePoint);
        int unknown = text.codePointCount(0, text.length()) - known.codePointCount(0, known.length());
        return (int) Math.ceil(font.getStringBounds(known.toString(), SMOOTH).getWidth()) + unknown * font.getSize();
    }
}

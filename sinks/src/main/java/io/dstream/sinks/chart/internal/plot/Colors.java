package io.dstream.sinks.chart.internal.plot;

import java.awt.Color;

/** Lighter and darker forms of a series' colour. */
final class Colors {
    private Colors() {}

    /** Takes an opacity from 0 to 255. */
    static Color translucent(Color color, int opacity) {
        return new Color(color.getRed(), color.getGreen(), color.getBlue(), opacity);
    }

    /** Returns a colour on the way from white, at -1, through itself, at 0, to black, at 1. */
    static Color shade(Color color, double depth) {
        float[] parts = color.getRGBColorComponents(null);
        for (int index = 0; index < parts.length; index++) {
            parts[index] += (float) (Math.abs(depth) * ((depth < 0 ? 1 : 0) - parts[index]));
        }
        return new Color(parts[0], parts[1], parts[2]);
    }
}

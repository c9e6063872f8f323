package io.dstream.sinks.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.dstream.sources.csv.Csv;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class SvgTest {
    private static final String FIRST_COLOR = "#0072b2";

    @TempDir
    Path folder;

    @Test
    void barsGoUpAndDownFromZeroInProportion() throws Exception {
        List<Element> bars = marks(Chart.bar("x", "y"), "a,1\nb,3\nc,-2\nd,0\ne,0.000001\n", "rect");

        double unit = number(bars.get(0), "height");
        double zero = number(bars.get(0), "y") + unit;
        assertThat(unit).isGreaterThan(50);
        assertThat(number(bars.get(1), "y")).isCloseTo(zero - 3 * unit, within(0.05));
        assertThat(number(bars.get(2), "y")).isCloseTo(zero, within(0.05));
        assertThat(number(bars.get(2), "height")).isCloseTo(2 * unit, within(0.05));
        assertThat(number(bars.get(3), "height")).isZero();
        assertThat(number(bars.get(4), "height")).isOne();
    }

    @Test
    void dotsLieOnTheGridLinesOfTheirValues() throws Exception {
        List<Element> dots = marks(Chart.scatter("x", "y"), "1,10\n2,20\n4,14\n", "circle");

        assertThat(dots).hasSize(3);
        assertThat(number(dots.get(1), "cx")).isGreaterThan(number(dots.get(0), "cx"));
        assertThat(number(dots.get(1), "cy")).isLessThan(number(dots.get(0), "cy"));
        String svg = Files.readString(folder.resolve("a.svg"));
        for (Element dot : dots) {
            assertThat(svg).contains("M" + dot.getAttribute("cx") + ",", "," + dot.getAttribute("cy") + "L");
        }
    }

    @Test
    void lineIsOnePathThroughEachPoint() throws Exception {
        assertThat(marks(Chart.line("x", "y"), "1,10\n2,20\n4,14\n", "path"))
                .singleElement()
                .satisfies(line -> assertThat(line.getAttribute("d")).matches("M[0-9.,]+L[0-9.,]+L[0-9.,]+"));
    }

    @Test
    void manyDotsAreOnePath() throws Exception {
        String grid = IntStream.range(0, 150 * 75)
                .mapToObj(index -> index % 150 + "," + index / 150 + "\n")
                .collect(Collectors.joining());

        assertThat(marks(Chart.scatter("x", "y"), grid, "path"))
                .singleElement()
                .satisfies(dots -> assertThat(dots.getAttribute("d").chars().filter(letter -> letter == 'M'))
                        .hasSize(150 * 75));
    }

    private List<Element> marks(Chart chart, String rows, String tag) throws Exception {
        Path file = folder.resolve("a.svg");
        chart.save(Csv.read(Files.writeString(folder.resolve("a.csv"), "x,y\n" + rows)), file);
        NodeList nodes = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getElementsByTagName(tag);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(index -> (Element) nodes.item(index))
                .filter(mark -> FIRST_COLOR.equals(mark.getAttribute(tag.equals("path") ? "stroke" : "fill")))
                .toList();
    }

    private static double number(Element element, String attribute) {
        return Double.parseDouble(element.getAttribute(attribute));
    }
}

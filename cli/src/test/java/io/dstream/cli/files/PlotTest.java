package io.dstream.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.dstream.cli.fixture.InFolder;
import io.dstream.cli.fixture.Shell;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.NodeList;

class PlotTest extends InFolder {
    private static final int BLUE = 0xFF0072B2;
    private static final int ORANGE = 0xFFE69F00;

    @BeforeEach
    void writeTable() {
        shell.write("a.csv", "x,y,g\n1,2,a\n2,3.5,b\n3,,a\n4,NaN,b\n5,inf,a\n6,1,a\n7,4,b\n");
    }

    private Path plot(String steps, String name) {
        assertPrints(steps + " --to " + shell.path(name), "");
        return shell.path(name);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "line --x x --y x",
                "step --x x --y y --band x,y",
                "box --y y --log-y",
                "bar --x x --y y",
                "histogram --x y"
            })
    void eachColourIsDrawnBesideTheLegend(String chart) throws IOException {
        BufferedImage image = ImageIO.read(
                plot("read a.csv then plot " + chart + " --color g", "a.png").toFile());

        int width = image.getWidth() * 3 / 4;
        int[] pixels = image.getRGB(0, 0, width, image.getHeight(), null, 0, width);
        assertThat(Arrays.stream(pixels).filter(rgb -> rgb == BLUE).count()).isGreaterThan(500);
        assertThat(Arrays.stream(pixels).filter(rgb -> rgb == ORANGE).count()).isGreaterThan(500);
    }

    @Test
    void rowsLeftOutAreCountedOnce() {
        Shell.Result result = shell.run("read a.csv then plot histogram --x y --to " + shell.path("a.png"));

        assertThat(result.err())
                .isEqualTo("note: \"y\" is null in 1 row and NaN in 1 row and infinite in 1 row, which the chart"
                        + " leaves out.\n");
    }

    @Test
    void usersTextStaysTextInSvg() throws Exception {
        shell.write("b.csv", "<b>&x,y,g\n1,2,<script>alert(1)</script>\n2,3,$x^2$\n3,4,a\u0001]]>\n");

        Path file = plot("read b.csv then plot scatter --x '<b>&x' --y y --color g", "b.svg");

        assertThat(texts(file)).contains("<b>&x", "<script>alert(1)</script>", "$x^2$", "a\\u0001]]>");
        assertThat(Files.readString(file)).doesNotContain("<script", "DOCTYPE");
    }

    @Test
    void cutLabelsStayDistinct() throws Exception {
        String start = "Northern regional distribution centre ";
        String end = " of the second district, by the old canal";
        shell.write("b.csv", "g,n\n\"" + start + "17" + end + "\",1\n\"" + start + "18" + end + "\",1\n(null),1\n,1\n");

        assertThat(texts(plot("read b.csv then plot bar --x g", "b.svg")))
                .contains(
                        "Northern r...tre 17 of the se...", "Northern r...tre 18 of the se...", "(null)", "(null) (2)");
    }

    @Test
    void severalYsAndTitlesAreLabelled() throws Exception {
        assertThat(texts(plot("read a.csv then plot bar --x g --y x,y --x-title across --y-title up", "a.svg")))
                .contains("x", "y", "across", "up");
    }

    @Test
    void characterThatNoFontHasIsSpeltOutInPixelsButKeptInSvg() throws Exception {
        String unassigned = Character.toString(0x50000);
        shell.write("b.csv", "g,n\n" + unassigned + ",1\n");
        shell.write("c.csv", "g,n\n\\u50000,1\n");

        Shell.Result result = shell.run("read b.csv then plot bar --x g --to " + shell.path("b.png"));

        assertThat(result.err()).contains("No installed font has");
        assertThat(shell.path("b.png")).hasSameBinaryContentAs(plot("read c.csv then plot bar --x g", "c.png"));
        assertThat(texts(plot("read b.csv then plot bar --x g", "b.svg"))).contains(unassigned);
    }

    private static List<String> texts(Path file) throws Exception {
        NodeList nodes = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getElementsByTagName("text");
        return IntStream.range(0, nodes.getLength())
                .mapToObj(index -> nodes.item(index).getTextContent())
                .toList();
    }

    @Test
    void pictureIsTheSameInAnyChunksAndLocale() {
        String chart = " then plot scatter --x x --y y --color g";
        Path whole = plot("read a.csv" + chart, "whole.svg");
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.GERMANY);
        try {
            assertThat(plot("read a.csv --chunk-size 1" + chart, "cut.svg")).hasSameBinaryContentAs(whole);
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void failureKeepsTheOldFile() {
        shell.write("a.png", "old");

        assertFails("read a.csv then plot line --x g --y y --to " + shell.path("a.png"), "\"g\" is a string");

        assertThat(shell.path("a.png")).hasContent("old");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("a.csv", "a.png");
    }

    @Test
    void misuseSaysWhatToType() {
        assertFails("read a.csv then plot pie --x x --to a.svg", "line, bar, histogram, scatter");
        assertFails("read a.csv then plot line --x x --to a.svg", "needs --y");
        assertFails("read a.csv then plot line --x x --x y --y y --to a.svg", "takes one column");
        assertFails("read a.csv then plot line --x x --y y,x --color g --to " + shell.path("a.svg"), "use a facet");
        assertFails("read a.csv then plot step --x x --y y --band x --to a.svg", "two columns");
        assertFails("read a.csv then plot line --x x --y y --bins 3 --to a.svg", "Only a histogram");
        assertFails("read a.csv then plot bar --x g --to a.gif", ".svg or .png");
    }
}

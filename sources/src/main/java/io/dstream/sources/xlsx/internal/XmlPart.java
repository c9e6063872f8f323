package io.dstream.sources.xlsx.internal;

import io.dstream.Run;
import io.dstream.internal.exec.MemoryBudget;
import io.dstream.sources.internal.io.DecodedText;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One XML file of a workbook, as a stream. Names lack their namespaces, which differ between strict and usual workbooks. */
final class XmlPart implements AutoCloseable {
    /** How a workbook spells the characters that XML cannot hold. */
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    /** What a character takes while it is gathered, made a string and encoded. */
    private static final int BYTES_PER_CHARACTER = 8;

    private final InputStream stream;
    private final XMLStreamReader xml;
    private final StringBuilder text = new StringBuilder();
    private final long longestText;

    /** Takes over a stream. */
    XmlPart(InputStream stored, Run run) throws IOException, XMLStreamException {
        this.stream = DecodedText.open(stored, StandardCharsets.UTF_8, CodingErrorAction.REPORT).stream();
        this.longestText = Math.min(1 << 26, MemoryBudget.of(run).record() / BYTES_PER_CHARACTER);
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        // From Java 24, these count every &amp; of a file, and allow only 100,000.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", "0");
        factory.setProperty("jdk.xml.totalEntitySizeLimit", "0");
        try {
            // Given bytes, the parser would print to stderr about any that are no UTF-8.
            this.xml =
                    factory.createXMLStreamReader(new InputStreamReader(stream, StandardCharsets.UTF_8.newDecoder()));
        } catch (XMLStreamException | RuntimeException failure) {
            close();
            throw failure;
        }
    }

    /** Moves to the start of the next element at any depth, and returns its name, or null at the end of the file. */
    @Nullable
    String next() throws XMLStreamException {
        return nextWithin("");
    }

    /** Moves to the start of the next element of a name, and tells whether there was one. */
    boolean find(String element) throws XMLStreamException {
        String name = next();
        while (name != null && !name.equals(element)) {
            name = next();
        }
        return name != null;
    }

    /** Does the same, but returns null at the end of an element. */
    @Nullable
    String nextWithin(String parent) throws XMLStreamException {
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return xml.getLocalName();
            }
            if (event == XMLStreamConstants.END_ELEMENT && xml.getLocalName().equals(parent)) {
                break;
            }
        }
        return null;
    }

    /** Returns an attribute of the latest element, or nothing. */
    String attribute(String name) {
        for (int index = xml.getAttributeCount() - 1; index >= 0; index--) {
            if (xml.getAttributeLocalName(index).equals(name)) {
                return xml.getAttributeValue(index);
            }
        }
        return "";
    }

    /** Returns the content of the latest element. */
    String text() throws XMLStreamException {
        text.setLength(0);
        appendText();
        return text.toString();
    }

    /** Returns the string in an element such as {@code si}: all its runs, without the guides to their pronunciation. */
    String richText(String element) throws XMLStreamException {
        text.setLength(0);
        for (String name = nextWithin(element); name != null; name = nextWithin(element)) {
            if (name.equals("t")) {
                appendText();
            } else if (name.equals("rPh")) {
                skipTo("rPh");
            }
        }
        return unescape(text.toString());
    }

    private void skipTo(String end) throws XMLStreamException {
        String name = end;
        while (name != null) {
            name = nextWithin(end);
        }
    }

    private void appendText() throws XMLStreamException {
        for (int event = xml.next(); event != XMLStreamConstants.END_ELEMENT; event = xml.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                throw new XMLStreamException("an element stands inside a value");
            }
            if (event != XMLStreamConstants.COMMENT && event != XMLStreamConstants.PROCESSING_INSTRUCTION) {
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            }
            if (text.length() > longestText) {
                throw new XMLStreamException(new IOException(
                        "a cell has more than the " + longestText + " characters that the memory budget allows"));
            }
        }
    }

    static String unescape(String text) {
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(escape -> Matcher.quoteReplacement(
                                String.valueOf((char) HexFormat.fromHexDigits(escape.group(1)))))
                : text;
    }

    /** A failure to close what was only read loses nothing. */
    @Override
    public void close() {
        IOUtils.closeQuietly(stream);
    }
}

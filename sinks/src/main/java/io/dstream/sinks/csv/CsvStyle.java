package io.dstream.sinks.csv;

/** How CSV is spelt. */
record CsvStyle(String separator, boolean forSpreadsheet) {
    String lineEnd() {
        return forSpreadsheet ? "\r\n" : "\n";
    }
}

package io.dstream.sources.jsonl.internal;

import io.dstream.internal.convert.JsonTokens;

/** Takes the brackets, commas and spaces between the rows of a block whose objects may span lines. */
final class RowPunctuation {
    private enum Place {
        OUTSIDE_ARRAY,
        START_OF_ARRAY,
        AFTER_ROW,
        AFTER_COMMA
    }

    private final JsonlBlock block;
    private Place place;

    RowPunctuation(JsonlBlock block) {
        this.block = block;
        this.place = block.startsFile ? Place.OUTSIDE_ARRAY : Place.AFTER_ROW;
    }

    /** Returns the first position that holds neither a space nor punctuation that is due. */
    int skip(int from) {
        int at = from;
        while (JsonTokens.isSpace(block.bytes[at]) || (block.layout == JsonLayout.ARRAY && takes(block.bytes[at]))) {
            at++;
        }
        return at;
    }

    private boolean takes(byte symbol) {
        if (symbol == ',' && place == Place.AFTER_ROW) {
            place = Place.AFTER_COMMA;
        } else if (symbol == '[' && place == Place.OUTSIDE_ARRAY) {
            place = Place.START_OF_ARRAY;
        } else if (symbol == ']' && (place == Place.AFTER_ROW || place == Place.START_OF_ARRAY)) {
            place = Place.OUTSIDE_ARRAY;
        } else {
            return false;
        }
        return true;
    }

    /** Throws unless a row may start here. */
    void startRow() {
        if (block.layout == JsonLayout.ARRAY && place == Place.AFTER_ROW) {
            throw new JsonlLineException(
                    ": this is not valid JSON. A comma or ] must follow each object of the array.");
        }
        if (block.layout == JsonLayout.ARRAY && place == Place.OUTSIDE_ARRAY) {
            throw new JsonlLineException(": this is not valid JSON. Something follows the end of the array.");
        }
        place = Place.AFTER_ROW;
    }

    /** Throws unless the block may end here. */
    void end() {
        if (block.limitExceeded > 0
                || (block.endsFile && block.layout == JsonLayout.ARRAY && place != Place.OUTSIDE_ARRAY)) {
            throw block.unended();
        }
    }
}

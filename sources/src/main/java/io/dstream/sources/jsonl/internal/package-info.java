/**
 * Surveys and scans JSON Lines.
 *
 * <p>A run is planned on the first rows. A scan checks each value that is not plain against the sample's
 * {@code JsonShape}, and the first doubt or new key calls for a survey. Later lines may bring new keys, so an unknown
 * column name also makes the driver check the guess.
 */
@NullMarked
package io.dstream.sources.jsonl.internal;

import org.jspecify.annotations.NullMarked;

/**
 * What a step is made of, for those of the library and for your own.
 *
 * <p>A {@code Step} is fitted to its input as a {@code Stage}, which opens a stream, usually a {@code Transform}.
 * {@code Steps} holds several. A step that reads a scan uses {@code ScanStage}, {@code RowStage}, {@code Projection} and
 * {@code Footprint}. {@code Locality}, {@code SurveyStep} and {@code CombiningStep} are for the steps that need them.
 */
@NullMarked
package io.dstream.transforms.step;

import org.jspecify.annotations.NullMarked;

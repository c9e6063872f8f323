/**
 * What a step is made of, for those of the library and for your own.
 *
 * <p>For users: {@code Step}, {@code Steps}, {@code Stage} and {@code Transform}; to read a scan, {@code ScanStage},
 * {@code RowStage} and {@code Projection}; and {@code Locality}, {@code SurveyStep} and {@code CombiningStep} for the
 * steps that need them. The other public types are internal.
 */
@NullMarked
package io.dstream.transforms.step;

import org.jspecify.annotations.NullMarked;

/** Runs a pipeline: the driver, the state of one run, its threads and its memory budget. */
@NullMarked
package io.dstream.internal.exec;

import org.jspecify.annotations.NullMarked;

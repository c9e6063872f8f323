/**
 * Runs a pipeline: the driver, the state of one run, its threads and its memory budget.
 *
 * <p>A run that the caller starts within another borrows that run's share of memory, its executor and its cancellation.
 * The pool holds each share by a weak reference, so a stream that is dropped without being closed gives its share back.
 * The objects of steps cannot spill, so a plan whose footprint exceeds half of the heap is refused.
 *
 * <p>In a profile, the serial time of a step is its time on the caller's thread plus that of its busiest turn.
 */
@NullMarked
package io.dstream.internal.exec;

import org.jspecify.annotations.NullMarked;

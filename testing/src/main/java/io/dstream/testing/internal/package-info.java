/** What the assertions and modes are built from: boxed rows, and sources that wrap another's scans. */
@NullMarked
package io.dstream.testing.internal;

import org.jspecify.annotations.NullMarked;

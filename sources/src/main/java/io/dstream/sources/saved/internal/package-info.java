/** The saved files of one run, and their scan. */
@NullMarked
package io.dstream.sources.saved.internal;

import org.jspecify.annotations.NullMarked;

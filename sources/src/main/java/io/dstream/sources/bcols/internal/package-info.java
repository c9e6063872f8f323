/** The files of a Bcols folder, and their scan. */
@NullMarked
package io.dstream.sources.bcols.internal;

import org.jspecify.annotations.NullMarked;

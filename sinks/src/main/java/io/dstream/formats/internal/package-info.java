/** The registry of file formats, and the choice of one by the name of a file. */
@NullMarked
package io.dstream.formats.internal;

import org.jspecify.annotations.NullMarked;

/** Ordered parallel work in bounded memory. For readers and writers. */
@NullMarked
package io.dstream.work;

import org.jspecify.annotations.NullMarked;

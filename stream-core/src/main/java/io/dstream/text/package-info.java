/** Numbers and times to and from ASCII bytes, without allocating. For readers and writers of text formats. */
@NullMarked
package io.dstream.text;

import org.jspecify.annotations.NullMarked;

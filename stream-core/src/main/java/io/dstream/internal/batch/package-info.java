/** What writers share to use all threads: rows are gathered into batches, which workers encode and write. */
@NullMarked
package io.dstream.internal.batch;

import org.jspecify.annotations.NullMarked;

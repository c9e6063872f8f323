/** {@code Join}, which walks several sorted streams side by side, a key at a time. */
@NullMarked
package io.dstream.transforms.lockstep;

import org.jspecify.annotations.NullMarked;

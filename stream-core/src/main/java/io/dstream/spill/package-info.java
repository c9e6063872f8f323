/** Keys, hash tables and the external sort: what steps need to order, group and hold more rows than fit in memory. */
@NullMarked
package io.dstream.spill;

import org.jspecify.annotations.NullMarked;

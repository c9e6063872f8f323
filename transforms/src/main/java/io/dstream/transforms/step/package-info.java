/** What a step is made of, for those of the library and for your own. */
@NullMarked
package io.dstream.transforms.step;

import org.jspecify.annotations.NullMarked;

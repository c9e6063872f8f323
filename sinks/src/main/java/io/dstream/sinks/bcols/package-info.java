/** Writes Bcols, the folder of compressed columns of the Go package kshedden/dstream. */
@NullMarked
package io.dstream.sinks.bcols;

import org.jspecify.annotations.NullMarked;

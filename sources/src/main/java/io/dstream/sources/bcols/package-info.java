/** Reads Bcols, the folder of compressed columns of the Go package kshedden/dstream. */
@NullMarked
package io.dstream.sources.bcols;

import org.jspecify.annotations.NullMarked;

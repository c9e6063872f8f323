/** This file is optional: the same classes also run on the class path. */
module example {
    requires io.dstream.sinks;
    requires io.dstream.transforms;
}

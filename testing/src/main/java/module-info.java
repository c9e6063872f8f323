/** JUnit assertions, and the contract test for sources and steps. */
@SuppressWarnings("requires-automatic")
module io.dstream.testing {
    requires transitive io.dstream.transforms;
    requires transitive org.junit.jupiter.params;
    requires io.dstream.sinks;
    requires jdk.management;
    requires univocity.parsers;

    exports io.dstream.testing;
}

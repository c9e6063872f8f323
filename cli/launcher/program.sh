# shellcheck shell=bash disable=SC2034,SC2154
# What the launcher and its build step share. Set $root to the project's folder before sourcing this.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
jvm_options=$root/cli/launcher/jvm.options
program=$root/cli/target/program
jar=$program/dstream.jar
archive=$program/dstream.jsa
stamp=$program/built

if ! command -v "$java" >/dev/null; then
    echo "dstream: cannot find $java. Install a JDK, 17 or later, and put it on the PATH or in JAVA_HOME." >&2
    exit 2
fi

# The JVM decodes arguments and file names by the locale, and under "C" loses all that is not ASCII.
{ export LC_ALL=C.UTF-8; } 2>/dev/null

# Folders are compared too, which is how a deleted source is noticed.
is_up_to_date() {
    [[ -e $stamp && -z $(find "$root"/pom.xml "$root"/*/pom.xml "$root"/*/src/main "$root"/cli/launcher \
        -newer "$stamp" -print -quit) ]]
}

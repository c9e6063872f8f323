# shellcheck shell=bash disable=SC2154
# What the launcher shares with the scripts beside this one. Set $root to the project's folder before calling these.

# Whether a checkout's program is newer than its sources. Folders count too, which is how a deleted source is noticed.
is_built() {
    local stamp=$root/cli/target/program/built
    [[ -e $stamp && -z $(find "$root"/pom.xml "$root"/*/pom.xml "$root"/*/src/main -newer "$stamp" -print -quit) ]]
}

# A class archive serves one JVM and one jar. So its folder has a link to each, and a file with the time that each had.
# An upgrade can put an older time on a file as well as a newer.
is_current() {
    local link
    for link in "$1/java" "$1/jar"; do
        [[ -e $link && ! $link -nt $link.time && ! $link -ot $link.time ]] || return 1
    done
}

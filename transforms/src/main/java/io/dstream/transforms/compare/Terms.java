package io.dstream.transforms.compare;

import java.util.List;

/**
 * What was compared, and how. The texts are worded for people.
 *
 * @param left the files and steps of the left table
 * @param right the same of the right
 * @param pairing how rows were paired, with any key
 * @param tolerances each tolerance, with the columns that it is for
 * @param ignored the columns that were left out
 * @param strictTypes whether the types, names and order of the columns had to be the same
 * @param leniencies what was let pass that strict types would refuse, each with its columns
 */
public record Terms(
        String left,
        String right,
        String pairing,
        List<String> tolerances,
        List<String> ignored,
        boolean strictTypes,
        List<String> leniencies) {
    /** Copies the lists. */
    public Terms {
        tolerances = List.copyOf(tolerances);
        ignored = List.copyOf(ignored);
        leniencies = List.copyOf(leniencies);
    }
}

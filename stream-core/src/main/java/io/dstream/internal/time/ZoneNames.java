package io.dstream.internal.time;

import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the name of a time zone means. An abbreviation is a fixed offset from a table of our own: the JDK takes it for
 * some region that has used it, whatever the season, and not for the same region in each release.
 */
public final class ZoneNames {
    /** The North American ones are as in RFC 5322, the standard of mail, except for CST. */
    private static final Map<String, ZoneOffset> OFFSETS = offsets("""
            -10:00 HST, Hawaii Standard Time
            -09:00 HDT, AKST, Alaska Standard Time
            -08:00 AKDT, Alaska Daylight Time, PST, Pacific Standard Time
            -07:00 PDT, Pacific Daylight Time, MST, Mountain Standard Time
            -06:00 MDT, Mountain Daylight Time, Central Standard Time
            -05:00 CDT, Central Daylight Time, EST, Eastern Standard Time
            -04:00 EDT, Eastern Daylight Time, Atlantic Standard Time
            -03:30 NST, Newfoundland Standard Time
            -03:00 ADT, Atlantic Daylight Time, ART, BRT
            -02:30 NDT, Newfoundland Daylight Time
            -02:00 BRST
            +00:00 Z, UT, UTC, Coordinated Universal Time, GMT, Greenwich Mean Time, WET, Western European Standard Time
            +01:00 WEST, Western European Summer Time, CET, MET, Central European Standard Time, British Summer Time, WAT
            +02:00 CEST, MEST, Central European Summer Time, EET, Eastern European Standard Time, CAT, SAST
            +03:00 EEST, Eastern European Summer Time, IDT, EAT
            +05:00 PKT
            +05:30 India Standard Time
            +05:45 NPT
            +07:00 ICT, WIB
            +08:00 AWST, Australian Western Standard Time, China Standard Time, HKT, MYT, PHT, SGT, WITA
            +09:00 JST, Japan Standard Time, KST, WIT
            +09:30 ACST, Australian Central Standard Time
            +10:00 AEST, Australian Eastern Standard Time
            +10:30 ACDT, Australian Central Daylight Time
            +11:00 AEDT, Australian Eastern Daylight Time
            +12:00 NZST, New Zealand Standard Time
            +13:00 NZDT, New Zealand Daylight Time
            """);

    private static final Map<String, String> AMBIGUOUS = Map.of(
            "IST", "Asia/Kolkata (+05:30), Europe/Dublin (+01:00) or Asia/Jerusalem (+02:00)",
            "BST", "Europe/London (+01:00) or Asia/Dhaka (+06:00)",
            "CST", "America/Chicago (-06:00), Asia/Shanghai (+08:00) or America/Havana (-05:00)",
            "AST", "America/Halifax (-04:00) or Asia/Riyadh (+03:00)",
            "GST", "Asia/Dubai (+04:00) or Atlantic/South_Georgia (-02:00)",
            "SST", "Pacific/Pago_Pago (-11:00) or Asia/Singapore (+08:00)",
            "AMT", "America/Manaus (-04:00) or Asia/Yerevan (+04:00)",
            "ECT", "America/Guayaquil (-05:00) or Europe/Paris (+01:00)",
            "MSK", "Europe/Moscow at +03:00 or, from 2011 to 2014, at +04:00");

    /** The tz database has zones of these names too, which keep summer time. */
    private static final Map<String, String> ALSO_REGIONS =
            Map.of("WET", "Europe/Lisbon", "CET", "Europe/Paris", "MET", "Europe/Paris", "EET", "Europe/Athens");

    private ZoneNames() {}

    private static Map<String, ZoneOffset> offsets(String table) {
        Map<String, ZoneOffset> offsets = new HashMap<>();
        table.lines().map(line -> line.split(",? (?<=[0-9,] )", -1)).forEach(fields -> {
            for (int field = 1; field < fields.length; field++) {
                offsets.put(upperCase(fields[field]), ZoneOffset.of(fields[0]));
            }
        });
        return Map.copyOf(offsets);
    }

    /** Returns the zone of a region, an offset or an abbreviation, or null if the name has no one meaning. */
    public static @Nullable ZoneId find(String name) {
        String key = upperCase(name);
        if (OFFSETS.containsKey(key) || AMBIGUOUS.containsKey(key)) {
            return OFFSETS.get(key);
        }
        try {
            return ZoneId.of(name);
        } catch (DateTimeException unknown) {
            return null;
        }
    }

    /** Returns the meanings of an abbreviation that has several beside a clock reading, or else null. */
    public static @Nullable String meaningsInText(String name) {
        return AMBIGUOUS.get(upperCase(name));
    }

    /** Returns the meanings of an abbreviation that has several as the zone for all seasons, or else null. */
    public static @Nullable String meaningsAllYear(String name) {
        String region = ALSO_REGIONS.get(upperCase(name));
        return region == null
                ? meaningsInText(name)
                : region + ", which keeps summer time, or " + OFFSETS.get(upperCase(name)) + " all year";
    }

    private static String upperCase(String name) {
        return name.toUpperCase(Locale.ROOT);
    }
}

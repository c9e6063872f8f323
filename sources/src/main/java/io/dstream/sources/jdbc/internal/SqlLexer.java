package io.dstream.sources.jdbc.internal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts SQL into words, quoted texts and single characters, and skips comments, by the rules of one database. */
final class SqlLexer {
    private static final Pattern WORD = Pattern.compile("[\\w[^\\p{ASCII}]][\\w$[^\\p{ASCII}]]*+");
    private static final Pattern DOLLAR_QUOTE = Pattern.compile("\\$(?!\\d)[\\w[^\\p{ASCII}]]*+\\$");
    private static final Pattern LINE_COMMENT = Pattern.compile("--[^\\n]*+");
    private static final Pattern POSTGRES_LINE_COMMENT = Pattern.compile("--[^\\r\\n]*+");
    private static final Pattern MYSQL_LINE_COMMENT = Pattern.compile("(?:#|--(?=\\s|$))[^\\n]*+");

    private final String sql;
    private final DatabaseProduct product;
    /** DuckDB has the lexer of PostgreSQL. */
    private final boolean isLikePostgres;

    private final boolean escapesByBackslash;
    private int start;
    private int end;

    SqlLexer(String sql, DatabaseProduct product, boolean escapesByBackslash) {
        this.sql = sql;
        this.product = product;
        this.isLikePostgres = product == DatabaseProduct.POSTGRESQL || product == DatabaseProduct.DUCKDB;
        this.escapesByBackslash = escapesByBackslash;
    }

    /** Returns the next token, or nothing at the end. */
    String next() {
        do {
            start = end;
            end = endOfBlank();
        } while (end > start);
        // A quote that is never closed hides nothing.
        end = start == sql.length() ? start : Math.max(endOfToken(), start + 1);
        return sql.substring(start, end);
    }

    /** Returns where the latest token starts. */
    int start() {
        return start;
    }

    private int endOfBlank() {
        if (start < sql.length() && Character.isWhitespace(sql.charAt(start))) {
            return start + 1;
        }
        boolean isMySql = product == DatabaseProduct.MYSQL;
        // MySQL runs what is in these comments.
        boolean isCode = isMySql && (sql.startsWith("/*!", start) || sql.startsWith("/*M!", start));
        if (sql.startsWith("/*", start) && !isCode) {
            return endOfBlockComment();
        }
        return endOf(isMySql ? MYSQL_LINE_COMMENT : isLikePostgres ? POSTGRES_LINE_COMMENT : LINE_COMMENT);
    }

    private int endOfBlockComment() {
        int depth = 1;
        int at = start + 2;
        while (depth > 0 && at < sql.length()) {
            int change = sql.startsWith("*/", at) ? -1 : isLikePostgres && sql.startsWith("/*", at) ? 1 : 0;
            depth += change;
            at += change == 0 ? 1 : 2;
        }
        return at;
    }

    private int endOfToken() {
        if (isLikePostgres && sql.regionMatches(true, start, "e'", 0, 2)) {
            return endOfQuoted(start + 2, '\'', true);
        }
        return switch (sql.charAt(start)) {
            case '\'' -> endOfQuoted(start + 1, '\'', escapesByBackslash);
            case '"' -> endOfQuoted(start + 1, '"', escapesByBackslash && !isLikePostgres);
            case '`' -> isLikePostgres ? start : endOfQuoted(start + 1, '`', false);
            case '[' -> product == DatabaseProduct.SQLITE ? sql.indexOf(']', start) + 1 : start;
            case '$' -> isLikePostgres ? endOfDollarQuoted() : start;
            default -> endOf(WORD);
        };
    }

    private int endOfQuoted(int from, char quote, boolean hasEscapes) {
        for (int at = from; at < sql.length(); at++) {
            boolean isQuote = sql.charAt(at) == quote;
            if (isQuote && (at + 1 == sql.length() || sql.charAt(at + 1) != quote)) {
                return at + 1;
            }
            if (isQuote || (hasEscapes && sql.charAt(at) == '\\')) {
                at++;
            }
        }
        return start;
    }

    private int endOfDollarQuoted() {
        String quote = sql.substring(start, endOf(DOLLAR_QUOTE));
        int closing = sql.indexOf(quote, start + quote.length());
        return closing < 0 ? start : closing + quote.length();
    }

    private int endOf(Pattern token) {
        Matcher matcher = token.matcher(sql).region(start, sql.length());
        return matcher.lookingAt() ? matcher.end() : start;
    }
}

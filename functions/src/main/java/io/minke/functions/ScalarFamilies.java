package io.minke.functions;

import io.minke.functions.scalar.Bars;
import io.minke.functions.scalar.Bits;
import io.minke.functions.scalar.Buckets;
import io.minke.functions.scalar.EqualRuns;
import io.minke.functions.scalar.Formats;
import io.minke.functions.scalar.Logic;
import io.minke.functions.scalar.Mathematics;
import io.minke.functions.scalar.Periods;
import io.minke.functions.scalar.RegularExpressions;
import io.minke.functions.scalar.Rounding;
import io.minke.functions.scalar.Substitutions;
import io.minke.functions.scalar.TextTests;
import io.minke.functions.scalar.Texts;
import io.minke.functions.scalar.TimeShifts;
import io.minke.functions.scalar.Times;

/** The families of elementwise functions, but for the operators. */
final class ScalarFamilies {
    private ScalarFamilies() {}

    static void load(Family family) {

        if (family.among("and or xor not iif isNull isValid nullFill")) {
            family.register(Logic.functions());
        }
        if (family.among("ifNull ifValid coalesce mask replace minIgnoreNull maxIgnoreNull clip")) {
            family.register(Substitutions.functions());
        }
        if (family.among("bitAnd bitOr bitXor bitNot lshift rshift")) {
            family.register(Bits.functions());
        }
        if (family.among("abs signum sign round floor ceil")) {
            family.register(Rounding.functions());
        }
        if (family.among("sqrt cbrt square reciprocal exp exp2 expm1 log log2 log10 log1p pow power eqFloat isNanInf")
                || family.among("sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh")) {
            family.register(Mathematics.functions());
        }
        if (family.among("bucket hashBucket asof binsrch")) {
            family.register(Buckets.functions());
        }
        if (family.among("valueChanged segment")) {
            family.register(EqualRuns.functions());
        }
        loadTimes(family);
        loadTexts(family);
    }

    private static void loadTimes(Family family) {
        if (family.among("year quarterOfYear monthOfYear weekOfYear dayOfYear dayOfMonth dayOfWeek weekday daysInMonth")
                || family.among("isLeapYear isYearStart isYearEnd isQuarterStart isQuarterEnd isMonthStart isMonthEnd")
                || family.among("hour hourOfDay minuteOfHour secondOfMinute millisecond microsecond nanosecond")
                || family.among("concatDateTime concatDT")) {
            family.register(Times.functions());
        }
        if (family.among("bar")) {
            family.register(Bars.functions());
        }
        if (family.among("weekBegin weekEnd monthBegin monthStart monthEnd quarterBegin quarterEnd")
                || family.among("yearBegin yearEnd businessDay")) {
            family.register(Periods.functions());
        }
        if (family.among("temporalAdd datetimeAdd temporalDiff convertTZ")) {
            family.register(TimeShifts.functions());
        }
    }

    private static void loadTexts(Family family) {
        if (family.among("upper lower trim strip ltrim rtrim left right substr substru lpad rpad repeat strReplace")
                || family.among("strlen strlenu strpos charAt")) {
            family.register(Texts.functions());
        }
        if (family.among("startsWith endsWith like ilike")
                || family.among("isDigit isNumeric isAlpha isAlNum isSpace isUpper isLower isTitle")) {
            family.register(TextTests.functions());
        }
        if (family.among("regexFind regexCount regexReplace")) {
            family.register(RegularExpressions.functions());
        }
        if (family.among("format decimalFormat temporalFormat datetimeFormat temporalParse datetimeParse")) {
            family.register(Formats.functions());
        }
    }
}

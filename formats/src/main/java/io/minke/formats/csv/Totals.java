package io.minke.formats.csv;

/** Tells a spreadsheet's row of totals, which would double every sum if it were loaded as data. */
final class Totals {
    private static final String[] LABELS = {"TOTAL", "TOTALS", "GRAND TOTAL", "合计", "总计"};

    private Totals() {}

    /** Such a row starts with a label, and has gaps where text and times are. */
    static boolean looksLikeOne(Row row, int width) {
        boolean labelled = false;
        for (String label : LABELS) {
            labelled |= ValueCells.isWord(label, row.characters(), 0, row.end(0));
        }
        for (int cell = 1; labelled && !row.anyQuoted() && cell < width; cell++) {
            if (row.isEmpty(cell)) {
                return true;
            }
        }
        return false;
    }

    static boolean isLabel(String text) {
        for (String label : LABELS) {
            if (label.equalsIgnoreCase(text)) {
                return true;
            }
        }
        return false;
    }
}

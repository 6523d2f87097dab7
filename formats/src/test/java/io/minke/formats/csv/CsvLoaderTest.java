package io.minke.formats.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.minke.columnar.Batch;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvLoaderTest {
    private static final String CLEAN =
            "sym,time,price,qty\n000001,2023.02.01T09:30:00.040,13.35,200\nAB C,2023.02.01T09:30:01.000,,-3\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "\uFEFF" + CLEAN,
                "Trades\nMade on,2023-02-02\n\n" + CLEAN,
                "Trades;;;\nsym;time;price;qty\n000001;2023.02.01T09:30:00.040;13.35;200\nAB C;2023.02.01T09:30:01.000;;-3\n",
                "sym\ttime\tprice\tqty\n000001\t2023.02.01T09:30:00.040\t１３.３５\t２００\nAB C\t2023.02.01T09:30:01.000\t\t-3\n",
                "\n" + CLEAN + "\n  \n,,,\n",
                "sym,time,price,qty\r\n000001,2023-02-01 09:30:00.04,13.35,200\r\nAB C,2023/2/1 9:30:01,NA,-3",
                "\"sym\",\"time\",\"price\",\"qty\"\r\"000001\",\"2023.02.01T09:30:00.040\",\" 13.35\",\"200\"\r"
                        + "\"AB C\",\"2023.02.01T09:30:01.000\",\"\",\"-3\"\r",
                "sym , time, price ,qty\n 000001 , 2023.02.01T09:30:00.040, \"1.335e1\" , +200\nAB C\u00A0,2023.02.01T09:30:01.000, ,-3 \n",
                "sym,time,price,qty,\n000001,2023.02.01T09:30:00.040,13.35,200,\nAB C,2023.02.01T09:30:01.000,NULL,-3,\n"
            })
    void aFileAsPeopleSaveItLoadsLikeACleanOne(String text) throws IOException {
        Batch rows = CsvLoader.load(file(text));
        assertThat(rows.schema()).hasToString("[sym SYMBOL, time TIMESTAMP, price DOUBLE, qty INT]");
        assertThat(print(rows)).isEqualTo(CLEAN);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1 -2 | INT",
                "1 2147483648 | LONG",
                "1 -2147483648 | LONG",
                "1 9223372036854775807 | LONG",
                "1 9223372036854775808 | SYMBOL",
                "1 2.5 1e3 | DOUBLE",
                "600000 000001 | SYMBOL",
                "600103 600107 | INT",
                "20230201 20230202 | DATE",
                "20230201 20230299 | INT",
                "true FALSE | BOOL",
                "2020.01M | MONTH",
                "2020.01.01 2020.01.01T09 | DATEHOUR",
                "2020-01-01T09:30:00 | DATETIME",
                "2050-01-01T09:30:00 | TIMESTAMP",
                "2020.01.01T09:30:00.0001 | NANOTIMESTAMP",
                "09:30m | MINUTE",
                "09:30 09:30:01 | SECOND",
                "09:30:00.5 | TIME",
                "08:00:00.022239000 | NANOTIME",
                "NA NA | SYMBOL",
                "600000 AAPL | SYMBOL"
            })
    void aTypeFollowsFromEveryCellAndHoldsThemAll(String cells, DataType type) throws IOException {
        Batch rows = CsvLoader.load(file("x\n" + cells.replace(' ', '\n')));
        assertThat(rows.schema().type(0)).isEqualTo(type);
        assertThat(rows.column(0).isNull(rows.rowCount() - 1)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "1,5;2,5~3,5;4,5 | both ',' and ';' could separate the columns",
                "Report~a,b~x,y | line 2: the row has 2 cells, but line 1 has 1",
                "Report,~a,b~x,y | skipRows",
                "a,b~(s),(m)~1,2~3,4 | line 2: this row has words",
                "a,b~x,03/02/2024 | the day or the month may come first",
                "a,b~1,2~3 | line 3: the row has 1 cell, but line 1 has 2",
                "a,b~1,2~1,234, | line 3: the row has 3 cells",
                "a,b~1,\"x~2,y | line 2: column 2 has a double quote that is not closed",
                "a,b~x,01/02/2024 | line 2, column 2 (b): '01/02/2024' is not a DATE",
                "a,b~x,2024-02-30 | line 2, column 2 (b): '2024-02-30' is not a day of the calendar",
                "a,b~x,2024-02-03T09:30:00+08:00 | is not a TIMESTAMP",
                "a,b~x,\"1,234\" | line 2, column 2 (b): '1,234' is not a DOUBLE; write numbers with a decimal point",
                "a~1~2~3~4~5~6~7~8~9~1O | line 11, column 1 (a): '1O' is not an INT",
                "a,b,c~x,y,1~x,y,2~Total,,3~ | line 4: the last row looks like a total",
                "a,TradeDate~x,44958 | a spreadsheet's day number",
                "a~1~#DIV/0! | line 3, column 1 (a)",
                "a,A~1,2 | two columns are named 'A'",
                "~ | has no rows"
            })
    void anAmbiguousFileIsRefusedWithItsCause(String lines, String message) throws IOException {
        CsvFile source = file(lines.replace('~', '\n'));
        assertThatThrownBy(() -> CsvLoader.load(source))
                .isInstanceOf(DataException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({
        "INT, 2.5, '2.5'' is not an INT'",
        "INT, 2147483648, out of the range of INT",
        "SHORT, 40000, out of the range of SHORT",
        "DOUBLE, -, is not a DOUBLE",
        "DOUBLE, ., is not a DOUBLE",
        "BOOL, 2, is not a BOOL",
        "DATE, 2020.01.01T09:30:00, more precise",
        "SECOND, 09:30:00.5, more precise",
        "TIME, 25:00:00, not a time of the day",
        "TIME, 93000, HHmmssSSS",
        "TIME, 96100500, HHmmssSSS",
        "DATE, 44958, is not a DATE",
        "UUID, 12, not a valid UUID",
        "TIMESTAMP, 09:30:00, is not a TIMESTAMP",
        "DATETIME, 2050.01.01T00:00:00, out of the range"
    })
    void aValueThatDoesNotFitItsTypeIsNeverANull(DataType type, String cell, String message) throws IOException {
        CsvFile source = file("x\n\n" + cell);
        assertThatThrownBy(() -> CsvLoader.load(source, List.of(CsvColumn.of("x", type))))
                .hasMessageContainingAll("line 3, column 1 (x)", message);
    }

    @ParameterizedTest
    @CsvSource({
        "DATETIME, yyyyMMddHHmmss, 20190623145457, 2019.06.23T14:54:57",
        "DATE, dd/MM/yyyy, 1/02/2024, 2024.02.01",
        "DATE, MM/dd/yy, 01/02/99, 1999.01.02",
        "DATE, ddMMMyyyy, 05Feb2024, 2024.02.05",
        "MONTH, yyyyMM, 202402, 2024.02M",
        "TIME, HHmmssSSS, 93000040, 09:30:00.040",
        "TIME, '', 93000500, 09:30:00.500",
        "SECOND, '', 93001, 09:30:01",
        "TIMESTAMP, '', 20230201093000500, 2023.02.01T09:30:00.500",
        "SECOND, hh:mm:ss aa, 12:05:00 AM, 00:05:00",
        "MINUTE, h:mm aa, 1:05 pm, 13:05m",
        "NANOTIMESTAMP, yyyy-MM-ddTHH:mm:ss.nnnnnnZ, 2024-02-01T09:30:00.000123Z, 2024.02.01T09:30:00.000123000"
    })
    void aFormatSaysHowToReadATime(DataType type, String format, String cell, String value) throws IOException {
        List<CsvColumn> columns = List.of(new CsvColumn("x", type, format, CsvColumn.IN_ORDER));
        assertThat(CsvLoader.load(file("x\n" + cell), columns).column(0).getText(0))
                .isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource({
        "DATE, MM/dd/yyyy, 13/02/2024, is not a DATE in the format MM/dd/yyyy",
        "DATE, yyyy-mm-dd, 2024-02-01, lacks the year",
        "DATE, YYYY-MM-DD, 2024-02-01, the parts are",
        "SECOND, hh:mm:ss, 01:00:00, both hh and aa",
        "SECOND, HHmmssSSS, 093000040, cannot be held exactly",
        "INT, yyyy, 2024, only a temporal column"
    })
    void aWrongFormatIsRefused(DataType type, String format, String cell, String message) throws IOException {
        CsvFile source = file("x\n" + cell);
        assertThatThrownBy(() -> CsvLoader.load(source, List.of(new CsvColumn("x", type, format, 0))))
                .hasMessageContaining(message);
    }

    @Test
    void columnsInAnotherOrderThanTheSchemaNeedAllTheirNames() throws IOException {
        List<CsvColumn> columns = List.of(CsvColumn.of("buy", DataType.INT), CsvColumn.of("sell", DataType.INT));
        assertThat(print(CsvLoader.load(file("SELL, B uy\n1,2\n"), columns))).isEqualTo("buy,sell\n2,1\n");
        CsvFile source = file("ask,buy\n1,2\n");
        assertThatThrownBy(() -> CsvLoader.load(source, columns))
                .hasMessageContaining("'buy' is column 2 of the file but column 1 of the schema");
    }

    @Test
    void headingsBecomeNamesAndARowOfNumbersIsData() throws IOException {
        assertThat(CsvLoader.load(file("test-a!,[test],,价格\n1,2,3,4")).schema().names())
                .containsExactly("test_a_", "c_test_", "col2", "价格");
        assertThat(print(CsvLoader.load(file(",x\nA,B\nC,2")))).isEqualTo("col0,x\nA,B\nC,2\n");
        assertThat(print(CsvLoader.load(file("A,-1\nB,2")))).isEqualTo("col0,col1\nA,-1\nB,2\n");
    }

    @Test
    void textInAnotherEncodingIsRefused() throws IOException {
        Path path = Files.writeString(folder.resolve("latin.csv"), "a,b\n1,café\n", StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> CsvLoader.load(plain(path))).hasMessageContainingAll("line 2, column 2", "UTF-8");
    }

    @Test
    void textIsGuardedFromSpreadsheetsAndComesBackUnchanged() throws IOException {
        List<String> texts = List.of("=1+1", "'=x", "@a", "-", "'a", " padded ", "", "a,\"b\"\nc");
        Batch rows = Batch.of(List.of("x"), List.of(Column.ofTexts(DataType.STRING, texts)));
        assertThat(print(rows)).isEqualTo("x\n'=1+1\n''=x\n'@a\n'-\n'a\n\" padded \"\n\"\"\n\"a,\"\"b\"\"\nc\"\n");
        Column loaded = CsvLoader.load(file(print(rows))).column(0);
        assertThat(IntStream.range(0, loaded.size()).mapToObj(loaded::getText)).containsExactlyElementsOf(texts);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void whatIsWrittenLoadsBackBitForBit(long seed) throws IOException {
        Random random = new Random(seed);
        int count = 5000;
        double[] reals = new double[count];
        Arrays.setAll(reals, row -> row % 2 == 0 ? random.nextGaussian() * 1e5 : random.nextInt() / 1000.0);
        long[] wholes =
                random.longs(count).map(value -> value >> random.nextInt(64)).toArray();
        long[] times =
                random.longs(count, -4_000_000_000_000L, 4_000_000_000_000L).toArray();
        List<String> symbols =
                random.ints(count, 0, 900).mapToObj(code -> "S" + code).toList();
        Batch rows = Batch.of(
                List.of("real", "whole", "time", "sym"),
                List.of(
                        Column.ofDoubles(reals),
                        Column.ofLongs(DataType.LONG, wholes),
                        Column.ofLongs(DataType.TIMESTAMP, times),
                        Column.ofTexts(DataType.SYMBOL, symbols)));
        Batch loaded = CsvLoader.load(file(print(rows)));
        assertThat(loaded.schema()).isEqualTo(rows.schema());
        assertThat(loaded.column(0).doubles()).startsWith(reals);
        assertThat(print(loaded)).isEqualTo(print(rows));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void lateQuotesAreReadAndLinesCountedAsEarlyOnes(String lineBreak) throws IOException {
        String text = ("a,b\n" + "浦 ,1\n\n,\n \n".repeat(20_000) + " \"x,y\" ,2\n").replace("\n", lineBreak);
        Batch rows = CsvLoader.load(file(text));
        assertThat(print(rows)).isEqualTo("a,b\n" + "浦,1\n".repeat(20_000) + "\"x,y\",2\n");
        assertThatThrownBy(() -> CsvLoader.load(file(text + "z"))).hasMessageContaining("line 80003:");
    }

    private static CsvFile plain(Path path) {
        return new CsvFile(path, path.toString(), null, 0, CsvFile.Header.DETECT, Notation.USUAL);
    }

    private CsvFile file(String text) throws IOException {
        return plain(Files.writeString(folder.resolve("in.csv"), text));
    }

    private static String print(Batch rows) throws IOException {
        StringWriter text = new StringWriter();
        CsvPrinter printer = new CsvPrinter(text, ',');
        printer.printTexts(rows.schema().names());
        printer.printRows(rows);
        return text.toString();
    }
}

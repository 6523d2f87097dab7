package io.minke.integration.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.CodedInputStream;
import io.minke.integration.Run;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Gives files of a real directory the version 9, with sound checksums, as a later release might. Each is refused by
 * name and stays as it is. DirectoryMachineTest does the same for the log and the snapshot of a group of data nodes,
 * and ConsoleApiTest for a dashboard.
 */
class NewerFormatsTest {
    private static final Release RELEASE = new Release("0.1.0");
    private static final byte NEWER = 9;
    private static final String REFUSAL = " has format 9, and this release reads format ";

    @TempDir
    Path folder;

    private final Map<Path, byte[]> untouchable = new HashMap<>();

    @BeforeEach
    void unpack() throws IOException {
        folder = folder.toRealPath();
        RELEASE.unpackInto(folder);
    }

    @AfterEach
    void nothingWasTouched() {
        assertThat(untouchable).isNotEmpty();
        untouchable.forEach((file, bytes) -> assertThat(file).hasBinaryContent(bytes));
    }

    @ParameterizedTest
    @CsvSource({
        "run -e 1 --data-dir state",
        "standalone --port 0 --data-dir state",
        "datanode --server 127.0.0.1:1 --name d --data-dir state",
        "controller --data-dir state",
        "cluster up --dir state",
        "cluster down --dir state"
    })
    void aNewerDirectoryIsRefusedBeforeAnythingIsWritten(String command) throws IOException {
        Files.writeString(folder.resolve("state/format"), "minke-data 9\n");
        Files.writeString(folder.resolve("state/cluster.json"), "");
        List<Path> files = find("**");
        for (Path file : files) {
            untouchable.put(file, Files.readAllBytes(file));
        }

        assertRefused(Run.of(folder, command.split(" ")), "the directory " + folder.resolve("state"));
        assertThat(find("**")).isEqualTo(files);
    }

    @Test
    void aNewerIdentityStopsTheStart() throws IOException {
        Path identity = raiseBlocks(folder.resolve("state/data/identity"), "MNKD", 4);

        assertRefused(RELEASE.run(folder, ""), identity);
    }

    @Test
    void aNewerRaftGroupStopsTheStart() throws IOException {
        Path members = find("state/controller/*/members").get(0);
        store(members, Files.readString(members).replace("group 1", "group 9").getBytes(StandardCharsets.UTF_8));

        assertRefused(RELEASE.run(folder, ""), members);
    }

    @ParameterizedTest
    @CsvSource({"MKRS, 7, the snapshot FILE", "MNKC, 4, the controller's log"})
    void aNewerSnapshotOfTheControllerStopsTheStart(String magic, int distance, String name)
            throws IOException, NoSuchAlgorithmException {
        Path old = find("state/controller/**/snapshot-*").get(0);
        byte[] bytes = Files.readAllBytes(old);
        bytes[indexOf(bytes, magic) + distance] = NEWER;
        String checksum =
                HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(bytes));
        Path renamed = old.resolveSibling(old.getFileName().toString().replaceFirst("\\w+$", checksum));
        store(Files.move(old, renamed), bytes);

        assertRefused(RELEASE.run(folder, ""), name.replace("FILE", renamed.toString()));
    }

    /** Nor does the group hold an election, which would write to its log. */
    @Test
    void aNewerEntryOfTheControllerStopsTheStart() throws IOException {
        raiseLastEntry(find("state/controller/**/log_inprogress_*").get(0), "MNKC");
        List<Path> group = find("state/controller/group-controller/**");
        for (Path file : group) {
            untouchable.put(file, Files.readAllBytes(file));
        }

        assertRefused(RELEASE.run(folder, ""), "the controller's log");
        assertThat(find("state/controller/group-controller/**")).isEqualTo(group);
    }

    @Test
    void aNewerSnapshotOfAClassicEngineIsRefused() throws IOException {
        Path file = folder.resolve("snapshots/classic.snapshot");
        byte[] bytes = Files.readAllBytes(file);
        bytes[7] = NEWER;
        store(file, bytes);

        assertRefused(
                Run.of(
                        folder,
                        "run",
                        "-e",
                        "createCatalog('desk')\n" + RELEASE.text("feed.dos") + "classicTotals('snapshots', 90, 150)"),
                file + ": it");
    }

    /** In one run, since the rest of the cluster goes on. */
    @Test
    void aNewerFileOfATableOrAGraphStopsOnlyThat() throws IOException {
        Path description = raiseBlocks(tableOf("firstOfEach").resolve("table"), "MNKT", 4);
        Path segment = raiseBlocks(tableOf("types").resolve("000000000000000000.log"), "MNKL", 4);
        Path record = raiseBlocks(find("state/data/regions/24-0-*/record").get(0), "MNKR", 4);
        Path part = raiseBlocks(find("state/data/parts/12-0/*").get(0), "MNKP", 4);
        raiseBlocks(find("state/data/parts/19-0/*").get(0), "MNKS", 7);

        Run run = RELEASE.run(folder, """
                appendOrcaStreamTable("trades", tradesOf(90..104))
                select * from orca_table.types
                for (name in `firstOfEach`asof`bars`counts) {
                    try { useOrcaStreamTable(name, size) } catch (refusal) { print(name + ": " + refusal[1]) }
                }
                exec count(*) from orca_table.stateful
                """);

        assertRefused(run, segment);
        assertThat(run.out().lines().filter(line -> !line.isEmpty()))
                .satisfiesExactly(
                        line -> assertThat(line).contains("firstOfEach: ", description + REFUSAL),
                        line -> assertThat(line)
                                .contains("asof: ", record + REFUSAL)
                                .doesNotContain("drop the graph"),
                        line -> assertThat(line).contains("bars: ", part + REFUSAL),
                        line -> assertThat(line)
                                .contains("counts: ", "desk.orca_graph.scripted", "the snapshot" + REFUSAL),
                        line -> assertThat(line).isEqualTo("105"));
    }

    private static void assertRefused(Run run, Object name) {
        assertThat(run.err()).contains(name + REFUSAL).doesNotContain("\tat ");
        assertThat(run.status()).isEqualTo(1);
    }

    private Path tableOf(String name) throws IOException {
        for (Path description : find("state/data/tables/*/table")) {
            if (indexOf(Files.readAllBytes(description), "desk.orca_table." + name) >= 0) {
                return description.getParent();
            }
        }
        throw new AssertionError("there is no table " + name);
    }

    /** Sets the byte at this distance from the magic number, in each block that has it. */
    private Path raiseBlocks(Path file, String magic, int distance) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
        int kindOfBlock = bytes.getInt(0);
        for (int start = 0; start < bytes.limit() && bytes.getInt(start) == kindOfBlock; ) {
            int length = 9 + bytes.getInt(start + 5);
            int found = new String(bytes.array(), start, length, StandardCharsets.ISO_8859_1).indexOf(magic);
            if (found >= 0) {
                bytes.put(start + found + distance, NEWER);
            }
            CRC32C checksum = new CRC32C();
            checksum.update(bytes.array(), start, length);
            bytes.putInt(start + length, (int) checksum.getValue());
            start += length + Integer.BYTES;
        }
        return store(file, bytes.array());
    }

    /** After its header of 8 bytes, a Raft log has entries of a varint length, a message, and a checksum of both. */
    private static void raiseLastEntry(Path log, String magic) throws IOException {
        byte[] bytes = Files.readAllBytes(log);
        int version = new String(bytes, StandardCharsets.ISO_8859_1).lastIndexOf(magic) + magic.length();
        CodedInputStream entries = CodedInputStream.newInstance(bytes);
        entries.skipRawBytes(8);
        int start;
        do {
            start = entries.getTotalBytesRead();
            entries.skipRawBytes(entries.readRawVarint32() + Integer.BYTES);
        } while (entries.getTotalBytesRead() <= version);
        int end = entries.getTotalBytesRead() - Integer.BYTES;
        bytes[version] = NEWER;
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, start, end - start);
        Files.write(
                log,
                ByteBuffer.wrap(bytes).putInt(end, (int) checksum.getValue()).array());
    }

    private Path store(Path file, byte[] bytes) throws IOException {
        untouchable.put(file, bytes);
        return Files.write(file, bytes);
    }

    private static int indexOf(byte[] bytes, String text) {
        return new String(bytes, StandardCharsets.ISO_8859_1).indexOf(text);
    }

    private List<Path> find(String glob) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> folder.getFileSystem()
                            .getPathMatcher("glob:" + glob)
                            .matches(folder.relativize(file)))
                    .sorted()
                    .toList();
        }
    }
}

package io.minke.raft;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A machine that keeps every entry as text, and answers with the number that it has. */
final class Journal implements ReplicatedMachine {
    static final String POISON = "poison";

    final List<String> entries = new CopyOnWriteArrayList<>();
    final List<Boolean> leadership = new CopyOnWriteArrayList<>();
    final AtomicInteger snapshotsRead = new AtomicInteger();
    final AtomicInteger durableSnapshots = new AtomicInteger();
    volatile boolean refusesSnapshots;
    volatile Runnable beforeRead = () -> {};
    volatile boolean wantsSnapshot;
    volatile Preparation preparation = (snapshot, peers) -> {};

    interface Preparation {
        void run(InputStream snapshot, Peers peers) throws IOException, InterruptedException;
    }

    /** Proposes the text, and gives the machine's answer. */
    static int write(RaftGroup group, String text) {
        return ByteBuffer.wrap(
                        group.propose(text.getBytes(StandardCharsets.UTF_8)).join())
                .getInt();
    }

    /** Writes 200-byte entries, pipelined, and gives them. */
    static List<String> writeMany(RaftGroup group, int count) {
        List<String> texts =
                IntStream.range(0, count).mapToObj("%200d"::formatted).toList();
        texts.stream()
                .map(text -> group.propose(text.getBytes(StandardCharsets.UTF_8)))
                .toList()
                .forEach(CompletableFuture::join);
        return texts;
    }

    static List<Path> files(Path directory, String prefix) {
        try (Stream<Path> all = Files.walk(directory)) {
            return all.filter(file -> file.getFileName().toString().startsWith(prefix))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void flipBit(Path file, int position) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[position] ^= 0x40;
        Files.write(file, bytes);
    }

    @Override
    public byte[] apply(byte[] entry) {
        String text = new String(entry, StandardCharsets.UTF_8);
        if (text.equals(POISON)) {
            throw new IllegalStateException("bad entry");
        }
        entries.add(text);
        return ByteBuffer.allocate(Integer.BYTES).putInt(entries.size()).array();
    }

    @Override
    public void writeSnapshot(OutputStream out) throws IOException {
        out.write(String.join("\n", entries).getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void readSnapshot(InputStream in) throws IOException {
        beforeRead.run();
        if (refusesSnapshots) {
            throw new IOException("unreadable state");
        }
        entries.clear();
        entries.addAll(
                new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList());
        snapshotsRead.incrementAndGet();
    }

    @Override
    public void prepare(InputStream snapshot, Peers peers) throws IOException {
        try {
            preparation.run(snapshot, peers);
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }

    /** An echo. */
    @Override
    public byte[] answer(byte[] request) throws IOException {
        if (request.length == 0) {
            throw new IOException("an empty question");
        }
        return request;
    }

    @Override
    public boolean wantsSnapshot() {
        return wantsSnapshot;
    }

    @Override
    public void snapshotIsDurable() {
        durableSnapshots.incrementAndGet();
    }

    @Override
    public void leadershipChanged(boolean leader) {
        leadership.add(leader);
    }
}

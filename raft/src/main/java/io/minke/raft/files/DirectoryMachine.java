package io.minke.raft.files;

import io.minke.raft.Formats;
import io.minke.raft.ReplicatedMachine;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Applies the log to this member's files. Its lock guards the manifest, and is never held while a peer is asked. */
final class DirectoryMachine implements ReplicatedMachine {
    /** Deleted files go only with a snapshot, so this much of them asks for one. */
    private static final long WORTH_FREEING_BYTES = 64 << 20;

    /** Begins a request for the lead. One for bytes begins with a file's number, which is not negative. */
    private static final byte LEAD_REQUEST = -1;

    final NumberedFiles files;
    private final Consumer<Boolean> onLeadership;
    private final Consumer<String> onLeadRequest;
    /** What has been verified for a snapshot that is not yet read, so that a second try need not start again. */
    private final Set<FileRecord> fetched = new HashSet<>();

    private Manifest manifest = new Manifest();
    private long deletedBytes;

    DirectoryMachine(NumberedFiles files, Consumer<Boolean> onLeadership, Consumer<String> onLeadRequest) {
        this.onLeadRequest = onLeadRequest;
        this.files = files;
        this.onLeadership = onLeadership;
    }

    @Override
    public synchronized byte[] apply(byte[] bytes) {
        try {
            checkFormat(bytes);
            return apply(ByteBuffer.wrap(bytes).position(1));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void checkFormat(byte[] entry) throws IOException {
        Formats.require("an entry of the group's log", entry[0], Changes.VERSION);
    }

    /** The entry stands after its version. */
    private byte[] apply(ByteBuffer entry) throws IOException {
        if (!entry.hasRemaining()) {
            manifest.held.clear();
            manifest.sequence = 0;
            return Changes.result(++manifest.session);
        }
        long session = entry.getLong();
        long sequence = entry.getLong();
        // The fence: a leader that was deposed decided on a state that is no longer the group's.
        if (session != manifest.session || sequence != manifest.sequence) {
            return Changes.result(Changes.VOID);
        }
        manifest.sequence++;
        while (entry.hasRemaining()) {
            change(entry);
        }
        return Changes.result(manifest.sequence == Changes.VOID ? Changes.VOID : session);
    }

    private void change(ByteBuffer entry) throws IOException {
        byte kind = entry.get();
        ByteBuffer bytes = Changes.take(entry);
        if (bytes.hasRemaining()) {
            manifest.held.add(bytes);
        }
        if (kind == Changes.HOLD) {
            return;
        }
        String path = StandardCharsets.UTF_8.decode(Changes.take(entry)).toString();
        long position = entry.getLong();
        if (kind == Changes.APPEND) {
            FileRecord file = manifest.files.get(path);
            if (file != null && file.length() == position) {
                manifest.files.put(path, files.append(file, manifest.held));
            } else {
                // Every member would stop at an exception, for ever. This ends only the session that is mistaken.
                manifest.sequence = Changes.VOID;
                entry.position(entry.limit());
            }
        } else {
            delete(path);
        }
        if (kind == Changes.REPLACE) {
            FileRecord file = files.append(FileRecord.empty(manifest.nextNumber++), manifest.held);
            manifest.files.put(path, file);
            files.link(path, file.number());
        }
        manifest.held.clear();
    }

    private void delete(String path) throws IOException {
        // '0' is the character after '/'.
        for (Map<String, FileRecord> gone :
                List.of(manifest.files.subMap(path, true, path, true), manifest.files.subMap(path + "/", path + "0"))) {
            gone.values().forEach(file -> deletedBytes += file.length());
            gone.clear();
        }
        files.unlink(path);
    }

    @Override
    public synchronized void writeSnapshot(OutputStream out) throws IOException {
        files.syncAll();
        manifest.writeTo(out);
    }

    @Override
    public synchronized boolean wantsSnapshot() {
        return deletedBytes >= WORTH_FREEING_BYTES;
    }

    @Override
    public synchronized void snapshotIsDurable() {
        deletedBytes = 0;
        try {
            files.removeDeleted(manifest);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public synchronized void readSnapshot(InputStream in) throws IOException {
        manifest = Manifest.read(in);
        fetched.clear();
        files.relink(manifest);
        files.removeDeleted(manifest);
    }

    @Override
    public void prepare(InputStream snapshot, Peers peers) throws IOException {
        List<FileRecord> wanted = new ArrayList<>(Manifest.read(snapshot).files.values());
        synchronized (this) {
            files.syncAll();
            Set<FileRecord> present = new HashSet<>(manifest.files.values());
            present.addAll(fetched);
            wanted.removeIf(file -> present.contains(file) && files.sizeOf(file.number()) >= file.length());
        }
        // The oldest are the likeliest to be deleted while this goes on.
        wanted.sort(Comparator.comparingLong(FileRecord::number));
        for (FileRecord file : wanted) {
            fetchFromAny(file, peers);
        }
    }

    private void fetchFromAny(FileRecord file, Peers peers) throws IOException {
        IOException failure = new IOException("the group has no other member");
        for (String peer : peers.ids()) {
            // If the checksum is wrong, the fault may lie in the part that this member had.
            for (boolean resume : files.sizeOf(file.number()) > 0 ? List.of(true, false) : List.of(false)) {
                try (Download download = new Download(files, file, resume)) {
                    while (!download.isWhole()) {
                        download.accept(peers.ask(peer, download.request()));
                    }
                    adopt(download);
                    return;
                } catch (IOException refused) {
                    failure = new IOException("cannot copy from " + peer + ": " + refused.getMessage(), refused);
                }
            }
        }
        throw failure;
    }

    void adopt(Download download) throws IOException {
        Path draft = download.verified();
        synchronized (this) {
            files.adopt(draft, download.wanted.number());
            fetched.add(download.wanted);
        }
    }

    @Override
    public byte[] answer(byte[] request) throws IOException {
        if (request[0] != LEAD_REQUEST) {
            return Download.answer(files, request);
        }
        onLeadRequest.accept(new String(request, 1, request.length - 1, StandardCharsets.UTF_8));
        return new byte[0];
    }

    static byte[] leadRequest(String member) {
        byte[] id = member.getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(1 + id.length).put(LEAD_REQUEST).put(id).array();
    }

    @Override
    public void leadershipChanged(boolean leader) {
        onLeadership.accept(leader);
    }

    synchronized Optional<FileRecord> fileAt(String path) {
        return Optional.ofNullable(manifest.files.get(path));
    }

    /** The path after this one, going round. */
    synchronized Optional<String> pathAfter(String path) {
        return Optional.ofNullable(manifest.files.higherKey(path))
                .or(() -> Optional.ofNullable(manifest.files.ceilingKey("")));
    }

    /** The paths of the files that are shorter than the log has made them. */
    synchronized List<String> shortFiles() {
        return manifest.files.entrySet().stream()
                .filter(file ->
                        files.sizeOf(file.getValue().number()) < file.getValue().length())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** For a leader, which has applied all that is committed: anything beyond that is left from a crash. */
    synchronized void cutLongFiles() throws IOException {
        for (FileRecord file : manifest.files.values()) {
            if (files.sizeOf(file.number()) > file.length()) {
                files.cutTo(file);
            }
        }
    }
}

package io.minke.integration.simulation;

import io.minke.raft.Member;
import io.minke.raft.ReplicatedMachine;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Has the machine of a member that is behind the leader's log prepare for its snapshot, one at a time. */
final class SnapshotCatchUp {
    private final ModelGroup group;
    private final ReplicatedMachine machine;
    private final World world;

    private boolean busy;

    SnapshotCatchUp(ModelGroup group, ReplicatedMachine machine) {
        this.group = group;
        this.machine = machine;
        this.world = group.process.world;
    }

    void begin(Member sender, RaftStorage.Snapshot snapshot) {
        if (!busy) {
            busy = true;
            group.applier.holdSnapshots(snapshot.index(), () -> prepare(sender, snapshot));
        }
    }

    private void prepare(Member sender, RaftStorage.Snapshot snapshot) {
        Map<String, Member> peers = new LinkedHashMap<>();
        peers.put(sender.id(), sender);
        snapshot.members().forEach(member -> peers.put(member.id(), member));
        peers.remove(group.self.id());
        try {
            machine.prepare(new ByteArrayInputStream(snapshot.bytes()), new ReplicatedMachine.Peers() {
                @Override
                public List<String> ids() {
                    return List.copyOf(peers.keySet());
                }

                @Override
                public byte[] ask(String memberId, byte[] request) throws IOException {
                    return askAndWait(peers.get(memberId), request);
                }
            });
            group.applier.install(snapshot, () -> busy = false);
        } catch (IOException failure) {
            group.note("cannot prepare for the snapshot at " + snapshot.index() + ": " + failure.getMessage());

            group.process.schedule(world.dice().between(100, 1_000), () -> busy = false);
        }
    }

    /** The rest of the world runs inside this call, this member's entries included. */
    private byte[] askAndWait(Member member, byte[] request) throws IOException {
        if (group.process.isAlive()) {
            world.scheduler().runFor(world.dice().between(0, 10));
        }
        ModelGroup peer = group.model.find(group.name, member);
        if (peer == null
                || !peer.process.isRunning()
                || !group.process.isRunning()
                || !group.model.network.passesBothWays(group.process.host, peer.process.host)
                || world.dice().mishap(0.01)) {
            throw new IOException(member.id() + " does not answer");
        }
        return peer.answer(request);
    }
}

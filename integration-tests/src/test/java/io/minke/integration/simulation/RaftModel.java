package io.minke.integration.simulation;

import io.minke.raft.Member;
import io.minke.raft.RaftGroup;
import io.minke.raft.RaftHost;
import io.minke.raft.ReplicatedMachine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Stands in for Ratis: plain Raft on the simulated network, with every liberty that {@link RaftGroup} allows. It holds
 * what outlives a process, and checks that the model itself commits one log.
 */
final class RaftModel {
    private record Seat(Host host, String memberId, String group) {}

    final Network network;
    private final Map<Seat, RaftStorage> disks = new HashMap<>();
    private final Map<Seat, ModelGroup> open = new LinkedHashMap<>();
    private final Map<String, List<RaftStorage.Entry>> committed = new HashMap<>();
    private final Map<String, List<Member>> committedMembers = new HashMap<>();
    private final Set<RaftStorage.Entry> givenUp = Collections.newSetFromMap(new IdentityHashMap<>());
    private final int snapshotBytes;
    private Predicate<byte[]> comeback = entry -> false;
    private Consumer<Host> onElection = leader -> {};

    RaftModel(Network network) {
        this.network = network;
        snapshotBytes = network.world.dice().pick(List.of(2_000, 6_000, 20_000));
    }

    RaftHost start(SimulatedProcess process, String memberId) {
        Member self = new Member(memberId, process.host.raftAddress());
        process.onDeath(() -> open.keySet().removeIf(seat -> seat.host == process.host));
        return new RaftHost() {
            @Override
            public Member member() {
                return self;
            }

            @Override
            public RaftGroup open(String name, List<Member> founders, ReplicatedMachine machine, long bytes)
                    throws IOException {
                Seat seat = new Seat(process.host, memberId, name);
                RaftStorage storage = disks.computeIfAbsent(seat, unused -> new RaftStorage(List.copyOf(founders)));
                if (open.containsKey(seat)) {
                    throw new IOException("the group " + name + " is open already");
                }
                committedMembers.putIfAbsent(name, List.copyOf(founders));
                ModelGroup group = new ModelGroup(RaftModel.this, process, name, self, storage, machine);
                group.start(Math.min(bytes, snapshotBytes));
                if (process.isAlive()) {
                    open.put(seat, group);
                }
                return group;
            }

            @Override
            public void close() {
                throw new UnsupportedOperationException("simulated processes end only by crashing");
            }
        };
    }

    void wipe(Host host) {
        disks.keySet().removeIf(seat -> seat.host == host);
    }

    /** Null unless that member is up and has opened the group. */
    ModelGroup find(String group, Member member) {
        return open.get(new Seat(network.hostAt(member.address()), member.id(), group));
    }

    /** A message may be lost, or overtaken by a later one. */
    void send(ModelGroup from, Member to, Consumer<ModelGroup> arrival) {
        ModelGroup target = find(from.name, to);
        if (target != null && from.process.isAlive() && !network.world.dice().mishap(0.002)) {
            target.process.schedule(network.delayMillis(), () -> {
                if (network.passes(from.process.host, target.process.host)) {
                    arrival.accept(target);
                }
            });
        }
    }

    /** Each member that believes that it leads a group, so a host may be listed more than once. */
    List<Host> leaders() {
        return open.values().stream()
                .filter(ModelGroup::isLeader)
                .map(group -> group.process.host)
                .toList();
    }

    /** Whether every group has three members that still have their disks. */
    boolean areGroupsWhole() {
        return committedMembers.entrySet().stream()
                .allMatch(group -> group.getValue().size() == 3
                        && group.getValue().stream().allMatch(member -> hasDisk(group.getKey(), member)));
    }

    private boolean hasDisk(String group, Member member) {
        return disks.containsKey(new Seat(network.hostAt(member.address()), member.id(), group));
    }

    /** Has the next entry that passes the test held up by a {@link Comeback}. */
    void stageComeback(Predicate<byte[]> entries) {
        comeback = entries;
    }

    boolean wantsComeback(byte[] entry) {
        boolean wanted = comeback.test(entry);
        if (wanted) {
            comeback = later -> false;
        }
        return wanted;
    }

    void onElection(Consumer<Host> observer) {
        onElection = observer;
    }

    void noteElection(Host leader) {
        onElection.accept(leader);
    }

    /** Its proposer has been told that it failed. */
    void noteGivenUp(RaftStorage.Entry entry) {
        givenUp.add(entry);
    }

    void noteApplied(ModelGroup member, long index, RaftStorage.Entry entry) {
        List<RaftStorage.Entry> log = committed.computeIfAbsent(member.name, name -> new ArrayList<>());
        if (index > log.size()) {
            log.add(entry);
            if (entry.members() != null
                    && !entry.members().equals(committedMembers.put(member.name, entry.members()))) {
                member.note(Happening.MEMBERS_CHANGED, "to " + entry.members());
            }
        }
        if (log.get((int) index - 1).term() != entry.term()) {
            network.world.scheduler().fail("the model has committed two entries " + index + " in " + member.name);
        }
        if (givenUp.remove(entry)) {
            member.note(Happening.FAILED_PROPOSAL_COMMITTED, "at " + index);
        }
    }
}

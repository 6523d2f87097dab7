package io.minke.integration.simulation;

import io.minke.raft.Member;
import java.util.List;

/**
 * A proposal that is held up on its way to the log while its leader loses the lead to another and wins it back. It is
 * then logged after all that the other has done, which is what a session's number is there to catch.
 */
final class Comeback {
    private static final int LONGEST_HOLD_MILLIS = 9_000;

    private Comeback() {}

    /** The group leads, and is about to queue a proposal. */
    static void stage(ModelGroup group) {
        group.note(Happening.LATE_PROPOSAL, "");
        group.submissions.setHeld(true);
        List<Member> members = group.consensus.voters();
        group.consensus.leadership().handOver(members.stream().map(Member::id).toList());
        World world = group.process.world;
        world.scheduler().after(world.dice().between(2_000, 7_000), () -> {
            for (Member member : members) {
                ModelGroup other = group.model.find(group.name, member);
                if (other != null && other.isLeader()) {
                    other.consensus.leadership().handOver(List.of(group.self.id()));
                }
            }
        });
        group.process.schedule(LONGEST_HOLD_MILLIS, () -> group.submissions.setHeld(false));
    }
}

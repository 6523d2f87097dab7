package io.minke.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.minke.proto.CreateUserRequest;
import io.minke.proto.GrantRequest;
import io.minke.proto.MetadataChange;
import io.minke.proto.MetadataEntry;
import io.minke.proto.Privilege;
import java.util.List;
import org.junit.jupiter.api.Test;

class AccountsTest {
    private ClusterState state = ClusterState.EMPTY;

    private void apply(List<MetadataChange> changes) {
        state = state.after(MetadataEntry.newBuilder()
                .addAllChanges(changes)
                .setAfterEntries(state.entries())
                .build());
    }

    private void createAnn() {
        apply(AccountDecisions.createUser(
                state.policy(),
                CreateUserRequest.newBuilder().setUser("ann").build(),
                "hash",
                Passwords.newTokenKey()));
    }

    private void annCreatesACatalog() {
        createAnn();
        apply(Ownership.claimed(Decision.of(CatalogDecisions.createCatalog(state, "desk")), state, "ann")
                .changes());
        assertThat(state.policy().allows("ann", Privilege.ORCA_TABLE_READ, "desk.orca_table.t"))
                .isTrue();
    }

    @Test
    void aSnapshotKeepsAccountsAndOwnersAndNodesAreToldNoHash() {
        annCreatesACatalog();
        assertThat(ClusterState.of(state.snapshot())).isEqualTo(state);
        assertThat(state.policyForNodes().getAccountsOrThrow("ann").getPasswordHash())
                .isEmpty();
    }

    @Test
    void aNewUserOfAnOldNameInheritsNothing() {
        annCreatesACatalog();
        apply(AccountDecisions.deleteUser(state, "ANN"));
        createAnn();
        assertThat(state.policy().allows("ann", Privilege.ORCA_TABLE_READ, "desk.orca_table.t"))
                .isFalse();
    }

    @Test
    void anOwnerCannotLiftADenialOfTheirOwn() {
        annCreatesACatalog();
        GrantRequest.Builder request = GrantRequest.newBuilder()
                .setAccount("ann")
                .setPrivilege(Privilege.ORCA_TABLE_READ)
                .addObjects("desk.orca_table.t");
        apply(GrantDecisions.change(
                state.policy(),
                "admin",
                request.setAction(GrantRequest.Action.DENY).build()));
        assertThatThrownBy(() -> GrantDecisions.change(
                        state.policy(),
                        "ann",
                        request.setAction(GrantRequest.Action.REVOKE).build()))
                .hasMessageContaining("lacks ORCA_TABLE_READ");
    }

    @Test
    void theGivenPasswordIsOnlyTheFirstUnlessItIsToReplaceALostOne() {
        apply(AdminPassword.of("the-first", false).changes(state));
        assertThat(state.policy().isOpen()).isFalse();
        assertThat(AdminPassword.of("the-second", false).changes(state)).isEmpty();

        AdminPassword replacement = AdminPassword.of("the-third", true);
        apply(replacement.changes(state));
        assertThat(replacement.isDue(state)).isFalse();
        assertThat(Passwords.matches(
                        "the-third", state.policy().user("admin").orElseThrow().getPasswordHash()))
                .isTrue();
        apply(AccountDecisions.setPassword(state.policy(), "admin", "a later one", Passwords.newTokenKey()));
        assertThat(replacement.isDue(state)).isFalse();
    }
}

package io.minke.controller;

import io.minke.node.access.Policy;
import io.minke.proto.AccessPolicy;
import io.minke.proto.Account;
import io.minke.proto.AccountRecord;
import io.minke.proto.Grant;
import io.minke.proto.OwnerRecord;
import io.minke.proto.Privilege;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Applies the changes of the controller's log to a copy of its policy. Stored logs depend on what each change means. */
final class PolicyEdit {
    private final AccessPolicy before;
    private AccessPolicy.@Nullable Builder draft;

    PolicyEdit(AccessPolicy before) {
        this.before = before;
    }

    private AccessPolicy.Builder draft() {
        draft = draft == null ? before.toBuilder() : draft;
        return draft;
    }

    void put(AccountRecord account) {
        draft().putAccounts(Policy.key(account.getAccount().getName()), account);
    }

    /** A later account of the same name must inherit nothing. */
    void dropAccount(String name) {
        draft().removeAccounts(Policy.key(name));
        List.copyOf(draft().getOwnersMap().keySet()).stream()
                .filter(object -> draft().getOwnersOrThrow(object).equals(name))
                .forEach(object -> draft().putOwners(object, ""));
        editAccounts(account -> account.toBuilder()
                .clearGroups()
                .addAllGroups(account.getGroupsList().stream()
                        .filter(group -> !group.equals(name))
                        .toList()));
    }

    void setOwner(OwnerRecord owner) {
        draft().putOwners(Policy.key(owner.getObject()), owner.getUser());
    }

    /** What was granted on an object, or inside it, must not reach another that takes its name. Denials stay. */
    void forget(String object) {
        if (draft == null && before.getAccountsCount() == 0 && before.getOwnersCount() == 0) {
            return;
        }
        List.copyOf(draft().getOwnersMap().keySet()).stream()
                .filter(owned -> Policy.covers(object, owned))
                .forEach(draft()::removeOwners);
        editAccounts(account -> account.toBuilder()
                .clearGrants()
                .addAllGrants(account.getGrantsList().stream()
                        .filter(grant -> !endsWith(grant, object))
                        .toList()));
    }

    /** The right to make an object is not about any one of that name, and a compute group is no catalog. */
    private static boolean endsWith(Grant grant, String object) {
        return !grant.getDenied()
                && grant.getPrivilege() != Privilege.DB_OWNER
                && grant.getPrivilege() != Privilege.COMPUTE_GROUP_EXEC
                && Policy.covers(object, grant.getObject());
    }

    private void editAccounts(Function<Account, Account.Builder> edit) {
        List.copyOf(draft().getAccountsMap().values())
                .forEach(held -> put(held.toBuilder()
                        .setAccount(edit.apply(held.getAccount()))
                        .build()));
    }

    AccessPolicy build() {
        return draft == null ? before : draft.build();
    }
}

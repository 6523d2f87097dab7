package io.minke.controller;

import com.google.protobuf.ByteString;
import io.minke.columnar.DataException;
import io.minke.node.access.Policy;
import io.minke.proto.AccessPolicy;
import io.minke.proto.Account;
import io.minke.proto.AccountRecord;
import io.minke.proto.CreateGroupRequest;
import io.minke.proto.CreateUserRequest;
import io.minke.proto.GraphPlan;
import io.minke.proto.MembersRequest;
import io.minke.proto.MetadataChange;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a request about users or groups into the changes that carry it out, or refuses it. Pure. */
final class AccountDecisions {
    private static final Pattern NAME = Pattern.compile("[A-Za-z]\\w{0,29}");

    /** Every assignment carries them all, and a change to all of them must fit one entry of the log. */
    private static final int MOST_BYTES = 2 << 20;

    private AccountDecisions() {}

    static List<MetadataChange> createUser(Policy policy, CreateUserRequest request, String hash, ByteString tokenKey) {
        Account.Builder user = Account.newBuilder()
                .setName(free(policy, request.getUser()))
                .setAdmin(request.getAdmin())
                .addAllGroups(groupNames(policy, request.getGroupsList()));
        return put(
                policy,
                Stream.of(AccountRecord.newBuilder()
                        .setAccount(user)
                        .setPasswordHash(hash)
                        .setTokenKey(tokenKey)
                        .build()));
    }

    static List<MetadataChange> createGroup(Policy policy, CreateGroupRequest request) {
        AccountRecord group = AccountRecord.newBuilder()
                .setAccount(Account.newBuilder()
                        .setName(free(policy, request.getGroup()))
                        .setIsGroup(true))
                .build();
        return put(
                policy,
                Stream.concat(
                        Stream.of(group), moved(policy, request.getUsersList(), List.of(request.getGroup()), false)));
    }

    static List<MetadataChange> changeMembers(Policy policy, MembersRequest request) {
        return put(
                policy,
                moved(policy, request.getUsersList(), groupNames(policy, request.getGroupsList()), request.getLeave()));
    }

    private static Stream<AccountRecord> moved(Policy policy, List<String> users, List<String> groups, boolean leave) {
        return users.stream().map(name -> user(policy, name)).distinct().map(user -> {
            Set<String> own = new LinkedHashSet<>(user.getAccount().getGroupsList());
            if (leave) {
                groups.forEach(own::remove);
            } else {
                own.addAll(groups);
            }
            return user.toBuilder()
                    .setAccount(user.getAccount().toBuilder().clearGroups().addAllGroups(own))
                    .build();
        });
    }

    static List<MetadataChange> deleteUser(ClusterState state, String name) {
        String user = user(state.policy(), name).getAccount().getName();
        if (user.equals(Policy.ADMIN)) {
            throw Refusals.because("the user admin cannot be deleted");
        }
        List<String> graphs = state.livePlans().stream()
                .map(GraphPlan::getName)
                .filter(graph -> state.policy().ownerOf(graph).equals(user))
                .toList();
        if (!graphs.isEmpty()) {
            throw Refusals.because("the user " + user + " owns " + Refusals.firstFew(graphs)
                    + ", which could not run without an owner; drop them first, or shut the user out with resetPwd");
        }
        return List.of(MetadataChange.newBuilder().setDropAccount(user).build());
    }

    static List<MetadataChange> deleteGroup(Policy policy, String name) {
        return List.of(MetadataChange.newBuilder()
                .setDropAccount(groupNames(policy, List.of(name)).get(0))
                .build());
    }

    static List<MetadataChange> setPassword(Policy policy, String name, String hash, ByteString tokenKey) {
        return put(
                policy,
                Stream.of(user(policy, name).toBuilder()
                        .setPasswordHash(hash)
                        .setTokenKey(tokenKey)
                        .build()));
    }

    /** While admin has no password it has no tokens either. */
    static List<MetadataChange> logOut(Policy policy, String caller, String name, ByteString tokenKey) {
        if (!name.equalsIgnoreCase(caller) && !policy.isAdmin(caller)) {
            throw Policy.denial("only an administrator may log another user out");
        }
        String hash = user(policy, name).getPasswordHash();
        return hash.isEmpty() ? List.of() : setPassword(policy, name, hash, tokenKey);
    }

    static List<MetadataChange> put(Policy policy, Stream<AccountRecord> changed) {
        AccessPolicy.Builder after =
                AccessPolicy.newBuilder().putAllAccounts(policy.stored().getAccountsMap());
        int before = after.build().getSerializedSize();
        List<AccountRecord> accounts = changed.toList();
        accounts.forEach(
                account -> after.putAccounts(Policy.key(account.getAccount().getName()), account));
        if (after.build().getSerializedSize() > Math.max(before, MOST_BYTES)) {
            throw Refusals.pastLimit("users, groups and grants take at most " + (MOST_BYTES >> 20)
                    + " MB; grant to groups, and on whole catalogs");
        }
        return accounts.stream()
                .map(account ->
                        MetadataChange.newBuilder().setPutAccount(account).build())
                .toList();
    }

    private static String free(Policy policy, String name) {
        if (!NAME.matcher(name).matches()) {
            throw new DataException(
                    "the name of a user or a group is a letter followed by letters, digits and underscores, 30 at most");
        }
        if (policy.account(name).isPresent()) {
            throw Refusals.taken("a user or a group is named " + name + " already");
        }
        return name;
    }

    static AccountRecord user(Policy policy, String name) {
        return policy.user(name).orElseThrow(() -> Refusals.notFound("there is no user " + name));
    }

    private static List<String> groupNames(Policy policy, List<String> names) {
        return names.stream()
                .map(name -> policy.account(name)
                        .map(AccountRecord::getAccount)
                        .filter(Account::getIsGroup)
                        .orElseThrow(() -> Refusals.notFound("there is no group " + name))
                        .getName())
                .distinct()
                .toList();
    }
}

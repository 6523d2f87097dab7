package io.minke.client;

import io.minke.columnar.DataException;
import io.minke.proto.AccessGrpc;
import io.minke.proto.Account;
import io.minke.proto.ChangePasswordRequest;
import io.minke.proto.CreateGroupRequest;
import io.minke.proto.CreateUserRequest;
import io.minke.proto.GrantRequest;
import io.minke.proto.IdentifyRequest;
import io.minke.proto.Identity;
import io.minke.proto.ListAccountsRequest;
import io.minke.proto.LoginRequest;
import io.minke.proto.MembersRequest;
import io.minke.proto.NameRequest;
import io.minke.proto.Privilege;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Blocking calls about users, groups and grants. */
public final class Accounts {
    private final ClusterClient client;
    private final AccessGrpc.AccessBlockingStub access;

    Accounts(ClusterClient client, Connector connector) {
        this.client = client;
        access = AccessGrpc.newBlockingStub(connector.controller());
    }

    /** Who the cluster takes the caller for, and whether it needs a login. */
    public Identity identify() {
        return client.asking(() -> access.identify(IdentifyRequest.getDefaultInstance()));
    }

    /** Ends every login of a user: the caller, if the name is empty. */
    public void logOutEverywhere(String user) {
        client.changing(() -> access.logout(named(user)));
    }

    public void changePassword(String oldPassword, String newPassword) {
        client.changing(() -> access.changePassword(ChangePasswordRequest.newBuilder()
                .setOldPassword(oldPassword)
                .setNewPassword(newPassword)
                .build()));
    }

    public void resetPassword(String user, String password) {
        client.changing(() -> access.resetPassword(
                LoginRequest.newBuilder().setUser(user).setPassword(password).build()));
    }

    public void createUser(String user, String password, List<String> groups, boolean admin) {
        client.changing(() -> access.createUser(CreateUserRequest.newBuilder()
                .setUser(user)
                .setPassword(password)
                .addAllGroups(groups)
                .setAdmin(admin)
                .build()));
    }

    public void deleteUser(String user) {
        client.changing(() -> access.deleteUser(named(user)));
    }

    public void createGroup(String group, List<String> users) {
        client.changing(() -> access.createGroup(CreateGroupRequest.newBuilder()
                .setGroup(group)
                .addAllUsers(users)
                .build()));
    }

    public void deleteGroup(String group) {
        client.changing(() -> access.deleteGroup(named(group)));
    }

    /** Each of the users joins, or leaves, each of the groups. */
    public void changeMembers(List<String> users, List<String> groups, boolean leave) {
        client.changing(() -> access.changeMembers(MembersRequest.newBuilder()
                .addAllUsers(users)
                .addAllGroups(groups)
                .setLeave(leave)
                .build()));
    }

    /** No objects stand for all. */
    public void changeGrants(GrantRequest.Action action, String account, Privilege privilege, List<String> objects) {
        client.changing(() -> access.changeGrants(GrantRequest.newBuilder()
                .setAction(action)
                .setAccount(account)
                .setPrivilege(privilege)
                .addAllObjects(objects)
                .build()));
    }

    /** For an administrator all users and groups, and otherwise the caller and their groups. */
    public List<Account> list() {
        return client.asking(() -> access.listAccounts(ListAccountsRequest.getDefaultInstance()))
                .getAccountsList();
    }

    public static List<Privilege> privileges() {
        return Stream.of(Privilege.values())
                .filter(one -> one != Privilege.UNRECOGNIZED && one != Privilege.PRIVILEGE_UNSPECIFIED)
                .toList();
    }

    /**
     * In any letter case.
     *
     * @throws DataException if Minke has no privilege of this name
     */
    public static Privilege privilegeNamed(String name) {
        return privileges().stream()
                .filter(one -> one.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new DataException("the privilege " + name + " is not supported; there are "
                        + privileges().stream().map(Privilege::name).collect(Collectors.joining(", "))));
    }

    private static NameRequest named(String name) {
        return NameRequest.newBuilder().setName(name).build();
    }
}

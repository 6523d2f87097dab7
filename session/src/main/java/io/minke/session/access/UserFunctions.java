package io.minke.session.access;

import io.minke.client.Accounts;
import io.minke.client.ClusterClient;
import io.minke.columnar.Column;
import io.minke.columnar.DataException;
import io.minke.columnar.DataType;
import io.minke.language.value.Arguments;
import io.minke.language.value.Builtin;
import io.minke.language.value.Value;
import io.minke.proto.Account;
import io.minke.proto.GrantRequest;
import io.minke.proto.Identity;
import io.minke.session.Actions;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The built-ins for logins, users, groups and grants. */
public final class UserFunctions {
    private final Supplier<ClusterClient> cluster;
    private final SessionUser own;

    public UserFunctions(Supplier<ClusterClient> cluster, SessionUser own) {
        this.cluster = cluster;
        this.own = own;
    }

    public List<Builtin> builtins() {
        return List.of(
                Actions.of(
                        "login(userId, password)",
                        "Makes the session act for this user. Until admin has a password, admin's is 123456.",
                        call -> user().logIn(call.text("userId"), password(call, "password"))),
                Actions.of(
                        "logout([userId], [sessionOnly=true])",
                        "Ends this session's login, or every login of a user.",
                        this::logOut),
                Actions.of(
                        "changePwd(oldPwd, newPwd)",
                        "Changes the user's own password. The first one of admin closes the cluster.",
                        this::changePassword),
                Actions.of(
                        "resetPwd(userId, newPwd)",
                        "Sets a user's password, and ends their logins.",
                        this::resetPassword),
                Actions.of(
                        "createUser(userId, password, [groupIds], [isAdmin=false], [authMode])",
                        "Makes a user, who has no grants.",
                        this::createUser),
                Actions.of(
                        "deleteUser(userId)",
                        "Deletes a user who owns no live graph.",
                        call -> accounts().deleteUser(call.text("userId"))),
                Actions.of(
                        "createGroup(groupId, [userIds])",
                        "Makes a group of users.",
                        call -> accounts().createGroup(call.text("groupId"), names(call, "userIds"))),
                Actions.of(
                        "deleteGroup(groupName)",
                        "Deletes a group, with its grants.",
                        call -> accounts().deleteGroup(call.text("groupName"))),
                Actions.of(
                        "addGroupMember(userIds, groupIds)",
                        "Puts users in groups.",
                        call -> accounts().changeMembers(call.texts("userIds"), call.texts("groupIds"), false)),
                Actions.of(
                        "deleteGroupMember(userIds, groupIds)",
                        "Takes users out of groups.",
                        call -> accounts().changeMembers(call.texts("userIds"), call.texts("groupIds"), true)),
                grants(
                        "grant",
                        "Gives a user or a group a privilege, on some objects or on all.",
                        GrantRequest.Action.GRANT),
                grants("deny", "Forbids that, whatever else is granted.", GrantRequest.Action.DENY),
                grants("revoke", "Takes back a grant or a denial.", GrantRequest.Action.REVOKE),
                Builtin.of(
                        "getUserAccess([userIds], [finalAccess=false])",
                        "A row of privileges for each user, with those of their groups if finalAccess.",
                        this::userAccess),
                Builtin.of(
                        "getGroupAccess(groupIds)",
                        "A row of privileges for each group.",
                        call -> new AccessReport(accounts().list()).ofGroups(call.texts("groupIds"))),
                Builtin.of(
                        "getUserList()",
                        "The names of the users who are not administrators.",
                        call -> listed(account -> !account.getIsGroup() && !account.getAdmin())),
                Builtin.of("getGroupList()", "The names of the groups.", call -> listed(Account::getIsGroup)));
    }

    private Accounts accounts() {
        return cluster.get().accounts();
    }

    /** A job or a handler has a user of its own. */
    private SessionUser user() {
        return SessionUser.bound().orElse(own);
    }

    private void logOut(Arguments call) {
        String caller = accounts().identify().getUser();
        String leaving = call.has("userId") ? call.text("userId") : caller;
        boolean isCaller = leaving.equalsIgnoreCase(caller);
        if (!isCaller || (!call.bool("sessionOnly") && !caller.isEmpty())) {
            accounts().logOutEverywhere(leaving);
        }
        if (isCaller) {
            user().logOut();
        }
    }

    /** The usual refusal would show the value. */
    private static String password(Arguments call, String parameter) {
        try {
            return call.text(parameter);
        } catch (DataException notText) {
            throw new DataException(parameter + " must be a string, in quotes");
        }
    }

    private void changePassword(Arguments call) {
        String caller = accounts().identify().getUser();
        accounts().changePassword(password(call, "oldPwd"), password(call, "newPwd"));
        user().logIn(caller, password(call, "newPwd"));
    }

    private void resetPassword(Arguments call) {
        String caller = accounts().identify().getUser();
        accounts().resetPassword(call.text("userId"), password(call, "newPwd"));
        if (caller.equalsIgnoreCase(call.text("userId"))) {
            user().logIn(caller, password(call, "newPwd"));
        }
    }

    private void createUser(Arguments call) {
        if (call.has("authMode") && !call.text("authMode").equalsIgnoreCase("sha256")) {
            throw call.wrong("authMode", "only 'sha256', the plain login, since SCRAM is not supported");
        }
        accounts()
                .createUser(
                        call.text("userId"), password(call, "password"), names(call, "groupIds"), call.bool("isAdmin"));
    }

    private Builtin grants(String name, String summary, GrantRequest.Action action) {
        return Actions.of(name + "(userId, accessType, [objs])", summary, call -> {
            List<String> objects = names(call, "objs");
            if (call.has("objs") && objects.isEmpty()) {
                throw call.wrong("objs", "at least one name, or \"*\" for all");
            }
            accounts()
                    .changeGrants(
                            action, call.text("userId"), Accounts.privilegeNamed(call.text("accessType")), objects);
        });
    }

    private Value userAccess(Arguments call) {
        Identity caller = accounts().identify();
        List<Account> known = accounts().list();
        List<String> users = call.has("userIds") ? call.texts("userIds") : List.of(caller.getUser());
        if (!caller.getAdmin() && !users.stream().allMatch(caller.getUser()::equalsIgnoreCase)) {
            throw new DataException("only an administrator may see another user's privileges");
        }
        return new AccessReport(known).ofUsers(users, call.bool("finalAccess"));
    }

    private Value listed(Predicate<Account> wanted) {
        return Value.of(Column.ofTexts(
                DataType.STRING,
                accounts().list().stream().filter(wanted).map(Account::getName).toList()));
    }

    private static List<String> names(Arguments call, String parameter) {
        return call.has(parameter) ? call.texts(parameter) : List.of();
    }
}

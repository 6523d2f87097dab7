package io.minke.session.access;

import io.minke.client.Accounts;
import io.minke.columnar.DataException;
import io.minke.language.value.Value;
import io.minke.proto.Account;
import io.minke.proto.Grant;
import io.minke.proto.Privilege;
import io.minke.session.Report;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Privileges as a table. Each has a column that says whether it is held on everything, and two that list objects. */
final class AccessReport {
    private record Row(Account account, List<Grant> grants) {}

    private final List<Account> accounts;

    AccessReport(List<Account> accounts) {
        this.accounts = accounts;
    }

    Value ofUsers(List<String> users, boolean withGroups) {
        List<Row> rows = users.stream()
                .map(name -> find(name, false))
                .map(user -> new Row(user, withGroups ? finalGrants(user) : user.getGrantsList()))
                .toList();
        return withPrivileges(new Report<>(rows)
                .text("userId", row -> row.account.getName())
                .text("groups", row -> String.join(",", row.account.getGroupsList()))
                .flag("isAdmin", row -> row.account.getAdmin()));
    }

    private List<Grant> finalGrants(Account user) {
        if (user.getAdmin()) {
            return Accounts.privileges().stream()
                    .map(privilege -> Grant.newBuilder()
                            .setPrivilege(privilege)
                            .setObject("*")
                            .build())
                    .toList();
        }
        return Stream.concat(Stream.of(user), user.getGroupsList().stream().map(group -> find(group, true)))
                .flatMap(holder -> holder.getGrantsList().stream())
                .distinct()
                .toList();
    }

    Value ofGroups(List<String> groups) {
        List<Row> rows = groups.stream()
                .map(name -> find(name, true))
                .map(group -> new Row(group, group.getGrantsList()))
                .toList();
        return withPrivileges(new Report<>(rows)
                .text("groupName", row -> row.account.getName())
                .text(
                        "users",
                        row -> accounts.stream()
                                .filter(user -> user.getGroupsList().contains(row.account.getName()))
                                .map(Account::getName)
                                .collect(Collectors.joining(","))));
    }

    private Account find(String name, boolean group) {
        return accounts.stream()
                .filter(account ->
                        account.getIsGroup() == group && account.getName().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new DataException(
                        "there is no " + (group ? "group " : "user ") + name + " that this user may see"));
    }

    private static Value withPrivileges(Report<Row> report) {
        for (Privilege privilege : Accounts.privileges()) {
            report.text(
                    privilege.name(),
                    row -> objects(row, privilege, true).anyMatch("*"::equals)
                            ? "deny"
                            : objects(row, privilege, false).anyMatch("*"::equals) ? "allow" : "none");
        }
        for (Privilege privilege : Accounts.privileges()) {
            if (privilege != Privilege.SCRIPT_EXEC) {
                report.text(privilege + "_allowed", row -> named(row, privilege, false))
                        .text(privilege + "_denied", row -> named(row, privilege, true));
            }
        }
        return report.build();
    }

    private static String named(Row row, Privilege privilege, boolean denied) {
        return objects(row, privilege, denied)
                .filter(object -> !object.equals("*"))
                .collect(Collectors.joining(","));
    }

    private static Stream<String> objects(Row row, Privilege privilege, boolean denied) {
        return row.grants.stream()
                .filter(grant -> grant.getPrivilege() == privilege && grant.getDenied() == denied)
                .map(Grant::getObject);
    }
}

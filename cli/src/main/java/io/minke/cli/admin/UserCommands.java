package io.minke.cli.admin;

import io.minke.cli.CommandException;
import io.minke.cli.connect.Secrets;
import io.minke.client.Accounts;
import io.minke.columnar.DataException;
import io.minke.proto.Account;
import io.minke.proto.GrantRequest;
import io.minke.proto.Identity;
import io.minke.proto.Privilege;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code minke user ...} */
final class UserCommands {
    private UserCommands() {}

    static AdminCommand[] all() {
        return new AdminCommand[] {
            new Create(),
            new ListAll(),
            new Describe(),
            new Password(),
            new LogOut(),
            new Drop(),
            new CreateGroup(),
            new Join(),
            new Leave(),
            new DropGroup(),
            new Allow(),
            new Deny(),
            new Revoke()
        };
    }

    abstract static class OfAccount extends AdminCommand {
        @Parameters(index = "0", paramLabel = "NAME", description = "The user's or the group's name.")
        String name = "";

        Accounts accounts() {
            return client().accounts();
        }
    }

    abstract static class WithPassword extends OfAccount {
        @Option(
                names = "--new-password-file",
                paramLabel = "FILE",
                description = "Its first line is the new password. Default: a prompt, or standard input.")
        @Nullable
        Path file;

        String newPassword() {
            if (file != null) {
                return Secrets.firstLineOf(terminal().directory().resolve(file));
            }
            Optional<String> typed =
                    System.in.equals(terminal().in()) ? Secrets.ask("New password of " + name) : Optional.empty();
            if (typed.isPresent() && !typed.equals(Secrets.ask("Once more"))) {
                throw new CommandException("the two passwords differ");
            }
            try {
                return typed.isPresent()
                        ? typed.get()
                        : Secrets.firstLineOf(terminal().in(), "standard input");
            } catch (IOException failure) {
                throw new CommandException("cannot read standard input: " + failure.getMessage());
            }
        }
    }

    @Command(name = "create", description = "Creates a user, who has no grants.")
    static final class Create extends WithPassword {
        @Option(names = "--group", paramLabel = "GROUP", description = "A group to join. May be repeated.")
        List<String> groups = new ArrayList<>();

        @Option(names = "--admin", description = "Make an administrator, who may do anything.")
        boolean admin;

        @Override
        void run() {
            accounts().createUser(name, newPassword(), groups, admin);
        }
    }

    @Command(name = "list", description = "Lists the users and groups.")
    static final class ListAll extends AdminCommand {
        @Mixin
        FormatOption format = new FormatOption();

        @Override
        void run() {
            print(format.of(client().accounts().list().stream()
                    .map(account -> new Facts()
                            .with("name", account.getName())
                            .with(
                                    "kind",
                                    account.getIsGroup() ? "group" : account.getAdmin() ? "administrator" : "user")
                            .with("groups", account.getGroupsList()))
                    .toList()));
        }
    }

    @Command(
            name = "describe",
            description = "Lists the grants and denials of a user, with those of their groups, or of a group.")
    static final class Describe extends OfAccount {
        @Mixin
        FormatOption format = new FormatOption();

        @Override
        void run() {
            List<Account> known = accounts().list();
            Account own = known.stream()
                    .filter(account -> account.getName().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(
                            () -> new DataException("there is no user or group " + name + " that this user may see"));
            print(format.of(known.stream()
                    .filter(holder -> holder.equals(own) || own.getGroupsList().contains(holder.getName()))
                    .flatMap(holder -> holder.getGrantsList().stream()
                            .map(grant -> new Facts()
                                    .with("privilege", grant.getPrivilege().name())
                                    .with("object", grant.getObject())
                                    .with("state", grant.getDenied() ? "deny" : "allow")
                                    .with("holder", holder.getName())))
                    .toList()));
        }
    }

    @Command(
            name = "password",
            description = "Changes your own password, or as an administrator sets a user's and ends their logins.")
    static final class Password extends WithPassword {
        @Override
        void run() {
            Identity caller = accounts().identify();
            Optional<String> old = choice.login().password();
            if (!caller.getAdmin() && caller.getUser().equalsIgnoreCase(name) && old.isPresent()) {
                accounts().changePassword(old.get(), newPassword());
            } else {
                accounts().resetPassword(name, newPassword());
            }
        }
    }

    @Command(name = "logout", description = "Ends every login of a user.")
    static final class LogOut extends OfAccount {
        @Override
        void run() {
            accounts().logOutEverywhere(name);
        }
    }

    @Command(name = "drop", description = "Deletes a user who owns no live graph.")
    static final class Drop extends OfAccount {
        @Override
        void run() {
            accounts().deleteUser(name);
        }
    }

    @Command(name = "create-group", description = "Creates a group of users.")
    static final class CreateGroup extends OfAccount {
        @Parameters(index = "1..*", paramLabel = "USER", description = "Its members.")
        List<String> users = new ArrayList<>();

        @Override
        void run() {
            accounts().createGroup(name, users);
        }
    }

    abstract static class OfMember extends OfAccount {
        @Parameters(index = "1..*", arity = "1..*", paramLabel = "GROUP", description = "The groups.")
        List<String> groups = new ArrayList<>();
    }

    @Command(name = "join", description = "Puts a user in groups.")
    static final class Join extends OfMember {
        @Override
        void run() {
            accounts().changeMembers(List.of(name), groups, false);
        }
    }

    @Command(name = "leave", description = "Takes a user out of groups.")
    static final class Leave extends OfMember {
        @Override
        void run() {
            accounts().changeMembers(List.of(name), groups, true);
        }
    }

    @Command(name = "drop-group", description = "Deletes a group, with its grants.")
    static final class DropGroup extends OfAccount {
        @Override
        void run() {
            accounts().deleteGroup(name);
        }
    }

    abstract static class OfGrant extends OfAccount {
        @Parameters(index = "1", paramLabel = "PRIVILEGE", description = "Such as ORCA_TABLE_READ.")
        String privilege = "";

        @Parameters(
                index = "2..*",
                paramLabel = "OBJECT",
                description = "Catalogs, graphs, tables or databases. Default: all.")
        List<String> objects = new ArrayList<>();

        void change(GrantRequest.Action action) {
            Privilege named = Accounts.privilegeNamed(privilege);
            accounts().changeGrants(action, name, named, objects);
        }
    }

    @Command(name = "grant", description = "Gives a user or a group a privilege.")
    static final class Allow extends OfGrant {
        @Override
        void run() {
            change(GrantRequest.Action.GRANT);
        }
    }

    @Command(name = "deny", description = "Forbids that, whatever else is granted.")
    static final class Deny extends OfGrant {
        @Override
        void run() {
            change(GrantRequest.Action.DENY);
        }
    }

    @Command(name = "revoke", description = "Takes back a grant or a denial.")
    static final class Revoke extends OfGrant {
        @Override
        void run() {
            change(GrantRequest.Action.REVOKE);
        }
    }
}

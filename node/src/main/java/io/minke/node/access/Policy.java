package io.minke.node.access;

import static io.minke.proto.Privilege.DBOBJ_CREATE;
import static io.minke.proto.Privilege.DBOBJ_DELETE;
import static io.minke.proto.Privilege.DB_INSERT;
import static io.minke.proto.Privilege.DB_MANAGE;
import static io.minke.proto.Privilege.DB_OWNER;
import static io.minke.proto.Privilege.DB_READ;
import static io.minke.proto.Privilege.DB_WRITE;
import static io.minke.proto.Privilege.ORCA_MANAGE;
import static io.minke.proto.Privilege.TABLE_INSERT;
import static io.minke.proto.Privilege.TABLE_READ;
import static io.minke.proto.Privilege.TABLE_WRITE;

import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.minke.proto.AccessPolicy;
import io.minke.proto.Account;
import io.minke.proto.AccountRecord;
import io.minke.proto.Grant;
import io.minke.proto.Privilege;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What each user may do. A denial beats a grant and ownership, and binds no administrator. */
public record Policy(AccessPolicy stored) {
    public static final String ADMIN = "admin";

    /** Stands for every object. */
    public static final String ALL = "*";

    public static final String DATABASE_PREFIX = "dfs://";

    /** The catalog of persistent stream tables. Whoever first needs it makes it, and does not own it for that. */
    public static final String SHARED_CATALOG = "sharedStreams";

    public static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** Whether admin has no password yet, so that a caller without a token is taken for admin. */
    public boolean isOpen() {
        AccountRecord admin = stored.getAccountsMap().get(ADMIN);
        return admin == null || admin.getTokenKey().isEmpty();
    }

    public Optional<AccountRecord> account(String name) {
        AccountRecord found = stored.getAccountsMap().get(key(name));
        if (found == null && key(name).equals(ADMIN)) {
            found = AccountRecord.newBuilder()
                    .setAccount(Account.newBuilder().setName(ADMIN).setAdmin(true))
                    .build();
        }
        return Optional.ofNullable(found);
    }

    public Optional<AccountRecord> user(String name) {
        return account(name).filter(found -> !found.getAccount().getIsGroup());
    }

    public boolean isAdmin(String user) {
        return user(user).filter(found -> found.getAccount().getAdmin()).isPresent();
    }

    /** Empty if that user has been deleted. */
    public String ownerOf(String object) {
        return stored.getOwnersOrDefault(key(object), ADMIN);
    }

    /** Whether the user has made the object, or the catalog or database that holds it. */
    public boolean owns(String user, String object) {
        return ownerOf(object).equalsIgnoreCase(user)
                || ownerOf(containerOf(object)).equalsIgnoreCase(user);
    }

    /** The catalog or database that an object is in, or else the object itself. */
    public static String containerOf(String object) {
        int end = key(object).startsWith(DATABASE_PREFIX)
                ? object.indexOf('/', DATABASE_PREFIX.length())
                : object.indexOf('.');
        return end < 0 ? object : object.substring(0, end);
    }

    public boolean allows(String user, Privilege needed, String object) {
        Account account = user(user).map(AccountRecord::getAccount).orElse(null);
        if (account == null || account.getAdmin()) {
            return account != null;
        }
        List<Grant> relevant = Stream.concat(
                        Stream.of(account),
                        account.getGroupsList().stream()
                                .flatMap(group -> account(group).stream())
                                .map(AccountRecord::getAccount))
                .flatMap(holder -> holder.getGrantsList().stream())
                .filter(grant -> includes(grant.getPrivilege(), needed) && covers(grant.getObject(), object))
                .toList();
        // A compute group may have the name of someone's catalog.
        return relevant.stream().noneMatch(Grant::getDenied)
                && (!relevant.isEmpty() || (needed != Privilege.COMPUTE_GROUP_EXEC && owns(user, object)));
    }

    /**
     * Refuses unless the user is allowed.
     *
     * @throws StatusRuntimeException PERMISSION_DENIED, which says what is lacking
     */
    public void require(String user, Privilege needed, String object) {
        if (!allows(user, needed, object)) {
            throw denial("the user " + user + " lacks " + needed + (object.equals(ALL) ? "" : " on " + object));
        }
    }

    public static StatusRuntimeException denial(String why) {
        return Status.PERMISSION_DENIED.withDescription(why).asRuntimeException();
    }

    private static boolean includes(Privilege held, Privilege needed) {
        return held == needed
                || (held == ORCA_MANAGE && needed.name().startsWith("ORCA_"))
                || (held == DB_MANAGE && (needed == DB_OWNER || needed == DBOBJ_CREATE || needed == DBOBJ_DELETE))
                || (held == DB_READ && needed == TABLE_READ)
                || (held == DB_WRITE && needed == TABLE_WRITE)
                || (needed == TABLE_INSERT && (held == TABLE_WRITE || held == DB_INSERT || held == DB_WRITE));
    }

    /** Whether a grant on the first takes in the second. */
    public static boolean covers(String granted, String object) {
        return granted.endsWith(ALL)
                ? key(object).startsWith(key(granted.substring(0, granted.length() - 1)))
                : key(granted).equals(key(object)) || key(granted).equals(key(containerOf(object)));
    }
}

package io.minke.controller;

import io.minke.columnar.DataException;
import io.minke.node.access.Policy;
import io.minke.proto.AccountRecord;
import io.minke.proto.Grant;
import io.minke.proto.GrantRequest;
import io.minke.proto.MetadataChange;
import io.minke.proto.Privilege;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Turns a grant, a denial or a revocation into the change that carries it out, or refuses it. Pure. */
final class GrantDecisions {
    private static final int MOST_OBJECTS = 1000;
    private static final String PART = "\\p{L}[\\p{L}\\p{Nd}_]{0,127}";
    private static final String DATABASE = "dfs://[\\p{L}\\d_.-]{1,128}";

    /** What a privilege can be held on, besides everything. */
    private record Scope(String pattern, String words, boolean ownersMayGrant) {}

    private GrantDecisions() {}

    private static Scope scopeOf(Privilege privilege) {
        return switch (privilege) {
            case SCRIPT_EXEC -> new Scope("\\*", "no object", false);
            case COMPUTE_GROUP_EXEC -> new Scope("[A-Za-z0-9][\\w.-]{0,99}", "a compute group", false);
            case CATALOG_MANAGE, ORCA_MANAGE, ORCA_GRAPH_CREATE, ORCA_TABLE_CREATE ->
                new Scope(PART, "a catalog", true);
            case ORCA_GRAPH_CONTROL, ORCA_GRAPH_DROP ->
                new Scope(PART + "(\\.orca_graph\\." + PART + ")?", "a catalog, or CATALOG.orca_graph.NAME", true);
            case ORCA_TABLE_READ, ORCA_TABLE_WRITE, ORCA_TABLE_DROP ->
                new Scope(PART + "(\\.orca_table\\." + PART + ")?", "a catalog, or CATALOG.orca_table.NAME", true);
            case DB_OWNER -> new Scope(DATABASE + "\\*?", "dfs://NAME or dfs://PREFIX*", false);
            case DB_MANAGE, DBOBJ_CREATE, DBOBJ_DELETE, DB_READ, DB_INSERT, DB_WRITE ->
                new Scope(DATABASE, "dfs://NAME", true);
            case TABLE_READ, TABLE_INSERT, TABLE_WRITE ->
                new Scope(DATABASE + "(/" + PART + ")?", "dfs://NAME or dfs://NAME/TABLE", true);
            case PRIVILEGE_UNSPECIFIED, UNRECOGNIZED ->
                throw new DataException("the request names no privilege that this release knows");
        };
    }

    static List<MetadataChange> change(Policy policy, String caller, GrantRequest request) {
        Privilege privilege = request.getPrivilege();
        List<String> objects = request.getObjectsCount() == 0 ? List.of(Policy.ALL) : request.getObjectsList();
        if (objects.size() > MOST_OBJECTS) {
            throw new DataException("one call names at most " + MOST_OBJECTS + " objects");
        }
        objects.forEach(object -> check(policy, caller, privilege, object));
        AccountRecord holder = policy.account(request.getAccount())
                .orElseThrow(() -> Refusals.notFound("there is no user or group " + request.getAccount()));
        List<Grant> grants = new ArrayList<>(holder.getAccount().getGrantsList());
        for (String object : objects) {
            List<Grant> before = List.copyOf(grants);
            grants.removeIf(
                    held -> held.getPrivilege() == privilege && held.getObject().equalsIgnoreCase(object));
            Grant.Builder grant = Grant.newBuilder().setPrivilege(privilege).setObject(object);
            switch (request.getAction()) {
                case GRANT -> grants.add(grant.build());
                case DENY -> {
                    if (holder.getAccount().getAdmin()) {
                        throw Refusals.because(request.getAccount() + " is an administrator, whom no denial binds");
                    }
                    grants.add(grant.setDenied(true).build());
                }
                case REVOKE -> {
                    if (object.equals(Policy.ALL)) {
                        grants.removeIf(held -> held.getPrivilege() == privilege);
                    } else if (before.stream().noneMatch(held -> held.getDenied() && !grants.contains(held))) {
                        requireNotStillHeld(grants, privilege, object, request.getAccount());
                    }
                }
                case ACTION_UNSPECIFIED, UNRECOGNIZED ->
                    throw new DataException("the request must grant, deny or revoke");
            }
        }
        return AccountDecisions.put(
                policy,
                Stream.of(holder.toBuilder()
                        .setAccount(
                                holder.getAccount().toBuilder().clearGrants().addAllGrants(grants))
                        .build()));
    }

    /** Whoever revokes must not be left believing that the account has lost what a wider grant still gives it. */
    private static void requireNotStillHeld(List<Grant> left, Privilege privilege, String object, String account) {
        for (Grant grant : left) {
            if (grant.getPrivilege() == privilege && !grant.getDenied() && Policy.covers(grant.getObject(), object)) {
                throw Refusals.because(account + " has " + privilege + " on " + grant.getObject() + ", which takes in "
                        + object + "; revoke that, or deny this");
            }
        }
    }

    private static void check(Policy policy, String caller, Privilege privilege, String object) {
        Scope scope = scopeOf(privilege);
        if (!policy.isAdmin(caller) && !(scope.ownersMayGrant && policy.owns(caller, object))) {
            throw Policy.denial("only an administrator"
                    + (scope.ownersMayGrant && !object.equals(Policy.ALL) ? " or its owner" : "")
                    + " may change who has " + privilege + " on " + object);
        }
        // Otherwise an owner could lift what an administrator has denied them.
        policy.require(caller, privilege, object);
        if (!object.equals(Policy.ALL) && !object.matches("(?i)" + scope.pattern)) {
            throw new DataException(privilege + " takes \"*\" or " + scope.words + ", but is given '" + object + "'");
        }
    }
}

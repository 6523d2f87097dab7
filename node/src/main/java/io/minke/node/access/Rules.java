package io.minke.node.access;

import static io.minke.node.access.Rule.Audience.ADMINS;
import static io.minke.node.access.Rule.Audience.ANYONE;
import static io.minke.node.access.Rule.Audience.NODES;
import static io.minke.node.access.Rule.Audience.SCRIPT_USERS;
import static io.minke.node.access.Rule.Audience.USERS;
import static io.minke.proto.Privilege.CATALOG_MANAGE;
import static io.minke.proto.Privilege.DBOBJ_CREATE;
import static io.minke.proto.Privilege.DBOBJ_DELETE;
import static io.minke.proto.Privilege.DB_MANAGE;
import static io.minke.proto.Privilege.DB_OWNER;
import static io.minke.proto.Privilege.ORCA_GRAPH_CONTROL;
import static io.minke.proto.Privilege.ORCA_GRAPH_CREATE;
import static io.minke.proto.Privilege.ORCA_GRAPH_DROP;
import static io.minke.proto.Privilege.ORCA_TABLE_CREATE;
import static io.minke.proto.Privilege.ORCA_TABLE_DROP;
import static io.minke.proto.Privilege.ORCA_TABLE_READ;
import static io.minke.proto.Privilege.ORCA_TABLE_WRITE;
import static io.minke.proto.Privilege.TABLE_INSERT;
import static io.minke.proto.Privilege.TABLE_READ;
import static io.minke.proto.Privilege.TABLE_WRITE;

import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.minke.proto.AccessGrpc;
import io.minke.proto.AppendRequest;
import io.minke.proto.CheckpointConfigRequest;
import io.minke.proto.CheckpointsGrpc;
import io.minke.proto.ControlRequest;
import io.minke.proto.ControllerGrpc;
import io.minke.proto.DashboardInfo;
import io.minke.proto.DatabaseInfo;
import io.minke.proto.DropGraphRequest;
import io.minke.proto.ExchangeGrpc;
import io.minke.proto.GraphSpec;
import io.minke.proto.HistoryGrpc;
import io.minke.proto.LoginRequest;
import io.minke.proto.MembershipGrpc;
import io.minke.proto.NameRequest;
import io.minke.proto.PartsGrpc;
import io.minke.proto.Privilege;
import io.minke.proto.RegionName;
import io.minke.proto.ResetRequest;
import io.minke.proto.ScanRequest;
import io.minke.proto.SessionsGrpc;
import io.minke.proto.SkipRequest;
import io.minke.proto.SourceSpec;
import io.minke.proto.StatisticsRequest;
import io.minke.proto.SubscribeRequest;
import io.minke.proto.TableRequest;
import io.minke.proto.TablesGrpc;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The rule of every gRPC method. One that is not here is refused to everyone. */
final class Rules {
    private static final Map<String, Rule> BY_METHOD = new HashMap<>();

    static {
        accounts();
        catalogs();
        graphs();
        databases();
        tables();
        nodes();
    }

    private Rules() {}

    static @Nullable Rule of(String fullMethodName) {
        return BY_METHOD.get(fullMethodName);
    }

    private static void accounts() {
        rule(AccessGrpc.getIdentifyMethod(), ANYONE);
        rule(AccessGrpc.getListAccountsMethod(), USERS);
        logged(AccessGrpc.getLoginMethod(), ANYONE, LoginRequest::getUser);
        logged(AccessGrpc.getChangePasswordMethod(), USERS, request -> "");
        // Whose logins a user may end, and what an owner may grant, is the controller's to decide.
        logged(AccessGrpc.getLogoutMethod(), USERS, NameRequest::getName);
        logged(
                AccessGrpc.getChangeGrantsMethod(),
                USERS,
                request -> request.getAction() + " " + request.getAccount() + " " + request.getPrivilege() + " "
                        + request.getObjectsList());
        logged(AccessGrpc.getResetPasswordMethod(), ADMINS, LoginRequest::getUser);
        logged(
                AccessGrpc.getCreateUserMethod(),
                ADMINS,
                request -> request.getUser() + " " + request.getGroupsList()
                        + (request.getAdmin() ? " as an administrator" : ""));
        logged(AccessGrpc.getDeleteUserMethod(), ADMINS, NameRequest::getName);
        logged(AccessGrpc.getCreateGroupMethod(), ADMINS, request -> request.getGroup() + " " + request.getUsersList());
        logged(AccessGrpc.getDeleteGroupMethod(), ADMINS, NameRequest::getName);
        logged(
                AccessGrpc.getChangeMembersMethod(),
                ADMINS,
                request ->
                        request.getUsersList() + (request.getLeave() ? " leave " : " join ") + request.getGroupsList());
        rule(SessionsGrpc.getOpenMethod(), SCRIPT_USERS);
    }

    private static void catalogs() {
        rule(ControllerGrpc.getListCatalogsMethod(), USERS);
        put(ControllerGrpc.getCreateCatalogMethod(), USERS, Rules::requireMayCreateCatalog, NameRequest::getName);
        change(ControllerGrpc.getDropCatalogMethod(), CATALOG_MANAGE, NameRequest::getName);
        rule(ControllerGrpc.getListDashboardsMethod(), USERS);
        // The controller also keeps a dashboard for its author.
        put(ControllerGrpc.getSaveDashboardMethod(), USERS, Rules::requireScripts, DashboardInfo::getName);
        put(ControllerGrpc.getDropDashboardMethod(), USERS, Rules::requireScripts, NameRequest::getName);
    }

    private static void requireScripts(Policy policy, String user, Object request) {
        policy.require(user, Privilege.SCRIPT_EXEC, Policy.ALL);
    }

    private static void requireMayCreateCatalog(Policy policy, String user, NameRequest request) {
        String name = request.getName();
        if (!name.equals(Policy.SHARED_CATALOG)
                || !(policy.allows(user, ORCA_TABLE_CREATE, name) || policy.allows(user, ORCA_GRAPH_CREATE, name))) {
            policy.require(user, CATALOG_MANAGE, name);
        }
    }

    /** The controller also checks, from a graph's plan, its owner's rights to the tables that it uses. */
    private static void graphs() {
        // A query must know the status of every graph upstream of its table.
        rule(ControllerGrpc.getListGraphsMethod(), USERS);
        needs(
                ControllerGrpc.getDescribeGraphMethod(),
                (policy, user, request) -> policy.require(user, ORCA_GRAPH_CONTROL, request.getName()));
        change(ControllerGrpc.getSubmitGraphMethod(), ORCA_GRAPH_CREATE, GraphSpec::getName);
        change(ControllerGrpc.getStopGraphMethod(), ORCA_GRAPH_CONTROL, NameRequest::getName);
        change(ControllerGrpc.getStartGraphMethod(), ORCA_GRAPH_CONTROL, NameRequest::getName);
        change(ControllerGrpc.getResubmitGraphMethod(), ORCA_GRAPH_CONTROL, NameRequest::getName);
        change(ControllerGrpc.getSkipRowMethod(), ORCA_GRAPH_CONTROL, SkipRequest::getGraph);
        change(ControllerGrpc.getResetGraphMethod(), ORCA_GRAPH_CONTROL, ResetRequest::getGraph);
        change(ControllerGrpc.getSetCheckpointConfigMethod(), ORCA_GRAPH_CONTROL, CheckpointConfigRequest::getGraph);
        change(ControllerGrpc.getDropGraphMethod(), ORCA_GRAPH_DROP, DropGraphRequest::getName);
        needs(ExchangeGrpc.getReadStatisticsMethod(), byId(ORCA_GRAPH_CONTROL, StatisticsRequest::getGraph));
        put(
                ExchangeGrpc.getControlMethod(),
                USERS,
                byId(ORCA_GRAPH_CONTROL, ControlRequest::getGraph),
                request -> request.getAction().getKindCase() + " of the graph " + request.getGraph());
        needs(CheckpointsGrpc.getTakeMethod(), byId(ORCA_GRAPH_CONTROL, RegionName::getGraph));
        needs(CheckpointsGrpc.getListMethod(), byId(ORCA_GRAPH_CONTROL, RegionName::getGraph));
    }

    private static void databases() {
        rule(ControllerGrpc.getListDatabasesMethod(), USERS);
        change(ControllerGrpc.getCreateDatabaseMethod(), DB_OWNER, DatabaseInfo::getName);
        change(ControllerGrpc.getDropDatabaseMethod(), DB_MANAGE, NameRequest::getName);
        change(
                ControllerGrpc.getCreateHistoricalTableMethod(),
                DBOBJ_CREATE,
                request -> request.getDatabase() + "/" + request.getTable());
        needs(HistoryGrpc.getReadVersionMethod(), (policy, user, request) -> {
            String table = nameOf(policy, request.getTable());
            if (!policy.allows(user, TABLE_INSERT, table)) {
                policy.require(user, TABLE_READ, table);
            }
        });
        needs(HistoryGrpc.getScanMethod(), byId(TABLE_READ, ScanRequest::getTable));
        needs(HistoryGrpc.getStoreMethod(), byId(TABLE_INSERT, AppendRequest::getTable));
        needs(
                HistoryGrpc.getCommitMethod(),
                (policy, user, request) -> policy.require(
                        user,
                        request.getRemovedCount() == 0 ? TABLE_INSERT : TABLE_WRITE,
                        nameOf(policy, request.getTable())));
    }

    private static void tables() {
        rule(ControllerGrpc.getListTablesMethod(), USERS);
        rule(ControllerGrpc.getDescribeTableMethod(), USERS);
        change(ControllerGrpc.getCreateTableMethod(), ORCA_TABLE_CREATE, SourceSpec::getTable);
        put(
                ControllerGrpc.getDropTableMethod(),
                USERS,
                (policy, user, request) -> policy.require(
                        user, isHistorical(request.getName()) ? DBOBJ_DELETE : ORCA_TABLE_DROP, request.getName()),
                NameRequest::getName);
        needs(TablesGrpc.getAppendMethod(), byId(ORCA_TABLE_WRITE, AppendRequest::getTable));
        needs(TablesGrpc.getWriteMethod(), byId(ORCA_TABLE_WRITE, AppendRequest::getTable));
        needs(TablesGrpc.getReadMethod(), reading(TableRequest::getTable));
        needs(TablesGrpc.getSubscribeMethod(), reading(SubscribeRequest::getTable));
        // A query waits with these for the tables upstream of its own, which its user need not be able to read.
        rule(TablesGrpc.getCountStepsMethod(), USERS);
        rule(TablesGrpc.getAwaitStepsMethod(), USERS);
    }

    private static void nodes() {
        rule(ControllerGrpc.getListNodesMethod(), USERS);
        logged(
                ControllerGrpc.getDrainNodeMethod(),
                ADMINS,
                request -> request.getNode() + (request.getUndo() ? " undone" : ""));
        logged(
                ControllerGrpc.getReplaceNodeMethod(),
                ADMINS,
                request -> request.getLost() + " by " + request.getReplacement());
        rule(MembershipGrpc.getAttachMethod(), NODES);
        rule(ExchangeGrpc.getOpenMethod(), NODES);
        rule(ExchangeGrpc.getSetTimerMethod(), NODES);
        rule(CheckpointsGrpc.getSavedMethod(), NODES);
        rule(CheckpointsGrpc.getRejectMethod(), NODES);
        rule(CheckpointsGrpc.getCountWrittenMethod(), NODES);
        rule(PartsGrpc.getSaveMethod(), NODES);
        rule(PartsGrpc.getLoadMethod(), NODES);
        rule(PartsGrpc.getPruneMethod(), NODES);
        rule(HistoryGrpc.getPutFileMethod(), NODES);
        rule(HistoryGrpc.getGetFileMethod(), NODES);
        rule(HistoryGrpc.getTidyFilesMethod(), NODES);
    }

    private static void rule(MethodDescriptor<?, ?> method, Rule.Audience audience) {
        put(method, audience, null, null);
    }

    private static <Q> void logged(MethodDescriptor<Q, ?> method, Rule.Audience audience, Function<Q, String> subject) {
        put(method, audience, null, subject);
    }

    private static <Q> void needs(MethodDescriptor<Q, ?> method, Rule.Check<Q> check) {
        put(method, USERS, check, null);
    }

    /** A change to one named object, which is logged. */
    private static <Q> void change(MethodDescriptor<Q, ?> method, Privilege needed, Function<Q, String> object) {
        put(method, USERS, (policy, user, request) -> policy.require(user, needed, object.apply(request)), object);
    }

    @SuppressWarnings("unchecked") // A rule sees only the requests of its own method.
    private static <Q> void put(
            MethodDescriptor<Q, ?> method,
            Rule.Audience audience,
            Rule.@Nullable Check<Q> check,
            @Nullable Function<Q, String> subject) {
        BY_METHOD.put(
                method.getFullMethodName(),
                new Rule(audience, (Rule.Check<Object>) check, (Function<Object, String>) subject));
    }

    private static <Q> Rule.Check<Q> byId(Privilege needed, ToLongFunction<Q> id) {
        return (policy, user, request) -> policy.require(user, needed, nameOf(policy, id.applyAsLong(request)));
    }

    /** The log of a historical table is its manifest. */
    private static <Q> Rule.Check<Q> reading(ToLongFunction<Q> id) {
        return (policy, user, request) -> {
            String table = nameOf(policy, id.applyAsLong(request));
            policy.require(user, isHistorical(table) ? TABLE_READ : ORCA_TABLE_READ, table);
        };
    }

    private static boolean isHistorical(String table) {
        return Policy.key(table).startsWith(Policy.DATABASE_PREFIX);
    }

    private static String nameOf(Policy policy, long id) {
        String name = policy.stored().getNamesMap().get(id);
        if (name == null) {
            throw (id < policy.stored().getNextId()
                            ? Status.NOT_FOUND.withDescription("the table or graph has been dropped")
                            : Status.UNAVAILABLE.withDescription("this node has not yet heard of the table or graph"))
                    .asRuntimeException();
        }
        return name;
    }
}

package io.minke.controller;

import com.google.protobuf.ByteString;
import io.grpc.stub.StreamObserver;
import io.minke.node.Platform;
import io.minke.node.Replies;
import io.minke.node.access.Caller;
import io.minke.node.access.Gate;
import io.minke.node.access.Policy;
import io.minke.node.access.Tokens;
import io.minke.proto.AccessGrpc;
import io.minke.proto.Account;
import io.minke.proto.AccountList;
import io.minke.proto.AccountRecord;
import io.minke.proto.ChangePasswordRequest;
import io.minke.proto.CreateGroupRequest;
import io.minke.proto.CreateUserRequest;
import io.minke.proto.Done;
import io.minke.proto.GrantRequest;
import io.minke.proto.IdentifyRequest;
import io.minke.proto.Identity;
import io.minke.proto.ListAccountsRequest;
import io.minke.proto.LoginReply;
import io.minke.proto.LoginRequest;
import io.minke.proto.MembersRequest;
import io.minke.proto.MetadataChange;
import io.minke.proto.NameRequest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Access service, as the leader serves it. The gate has applied each method's rule. */
final class AccessService extends AccessGrpc.AccessImplBase {
    private static final int MOST_WAITING = 64;

    private final Coordinator coordinator;
    private final Platform platform;
    private final AdminPassword adminPassword;
    private final AtomicInteger waiting = new AtomicInteger();
    private final LoginPace pace = new LoginPace();

    /** One thread, so that guessing can take no more than one core, and each try sees the failures before it. */
    private @Nullable Executor hashing;

    AccessService(Coordinator coordinator, Platform platform, AdminPassword adminPassword) {
        this.coordinator = coordinator;
        this.platform = platform;
        this.adminPassword = adminPassword;
    }

    @Override
    public void login(LoginRequest request, StreamObserver<LoginReply> client) {
        String from = Gate.caller().from();
        reply(
                () -> slowly(policy -> {
                    AccountRecord user = verified(policy, request.getUser(), request.getPassword(), from);
                    return LoginReply.newBuilder()
                            .setToken(
                                    user.getTokenKey().isEmpty()
                                            ? ""
                                            : Tokens.issue(
                                                    user, platform.clock().millis()))
                            .setValidMillis(Tokens.VALID_MILLIS)
                            .build();
                }),
                client);
    }

    private AccountRecord verified(Policy policy, String name, String password, String from) {
        AccountRecord user = policy.user(name).orElse(AccountRecord.getDefaultInstance());
        pace.attempt(
                name,
                from,
                platform.uptimeMillis(),
                () -> (policy.isOpen() && name.equalsIgnoreCase(Policy.ADMIN))
                        ? password.equals(Passwords.WELL_KNOWN)
                        : Passwords.matches(password, user.getPasswordHash()));
        return user;
    }

    @Override
    public void identify(IdentifyRequest request, StreamObserver<Identity> client) {
        String user = Gate.caller().user();
        read(
                policy -> Identity.newBuilder()
                        .setLoginRequired(!policy.isOpen())
                        .setUser(user)
                        .setAdmin(policy.isAdmin(user))
                        .build(),
                client);
    }

    @Override
    public void logout(NameRequest request, StreamObserver<Done> client) {
        String caller = Gate.caller().user();
        String user = request.getName().isEmpty() ? caller : request.getName();
        change(policy -> AccountDecisions.logOut(policy, caller, user, Passwords.newTokenKey()), client);
    }

    @Override
    public void changePassword(ChangePasswordRequest request, StreamObserver<Done> client) {
        Caller caller = Gate.caller();
        reply(
                () -> slowly(policy -> {
                            adminPassword.requireMayBeSet(caller.user());
                            AccountRecord before =
                                    verified(policy, caller.user(), request.getOldPassword(), caller.from());
                            return Map.entry(
                                    before.getPasswordHash(), Passwords.hash(caller.user(), request.getNewPassword()));
                        })
                        .thenCompose(hashes -> commit(policy -> {
                            AccountRecord user = AccountDecisions.user(policy, caller.user());
                            if (!user.getPasswordHash().equals(hashes.getKey())) {
                                throw Refusals.because("the password has just been changed by another call");
                            }
                            ByteString key =
                                    user.getTokenKey().isEmpty() ? Passwords.newTokenKey() : user.getTokenKey();
                            return AccountDecisions.setPassword(policy, caller.user(), hashes.getValue(), key);
                        })),
                client);
    }

    @Override
    public void resetPassword(LoginRequest request, StreamObserver<Done> client) {
        withHash(
                request.getUser(),
                request.getPassword(),
                (policy, hash) -> {
                    adminPassword.requireMayBeSet(request.getUser());
                    return AccountDecisions.setPassword(policy, request.getUser(), hash, Passwords.newTokenKey());
                },
                client);
    }

    @Override
    public void createUser(CreateUserRequest request, StreamObserver<Done> client) {
        withHash(
                request.getUser(),
                request.getPassword(),
                (policy, hash) -> AccountDecisions.createUser(policy, request, hash, Passwords.newTokenKey()),
                client);
    }

    @Override
    public void deleteUser(NameRequest request, StreamObserver<Done> client) {
        reply(() -> coordinator.change(view -> AccountDecisions.deleteUser(view.state(), request.getName())), client);
    }

    @Override
    public void createGroup(CreateGroupRequest request, StreamObserver<Done> client) {
        change(policy -> AccountDecisions.createGroup(policy, request), client);
    }

    @Override
    public void deleteGroup(NameRequest request, StreamObserver<Done> client) {
        change(policy -> AccountDecisions.deleteGroup(policy, request.getName()), client);
    }

    @Override
    public void changeMembers(MembersRequest request, StreamObserver<Done> client) {
        change(policy -> AccountDecisions.changeMembers(policy, request), client);
    }

    @Override
    public void changeGrants(GrantRequest request, StreamObserver<Done> client) {
        String caller = Gate.caller().user();
        change(policy -> GrantDecisions.change(policy, caller, request), client);
    }

    @Override
    public void listAccounts(ListAccountsRequest request, StreamObserver<AccountList> client) {
        String caller = Gate.caller().user();
        read(policy -> visibleTo(caller, policy), client);
    }

    private static AccountList visibleTo(String caller, Policy policy) {
        Account own = AccountDecisions.user(policy, caller).getAccount();
        Stream<String> names = own.getAdmin()
                ? Stream.concat(
                                Stream.of(Policy.ADMIN),
                                policy.stored().getAccountsMap().keySet().stream()
                                        .sorted())
                        .distinct()
                : Stream.concat(Stream.of(caller), own.getGroupsList().stream());
        return AccountList.newBuilder()
                .addAllAccounts(
                        names.map(name -> policy.account(name).orElseThrow().getAccount())
                                .toList())
                .build();
    }

    private void withHash(
            String user,
            String password,
            BiFunction<Policy, String, List<MetadataChange>> decision,
            StreamObserver<Done> client) {
        reply(
                () -> slowly(policy -> Passwords.hash(user, password))
                        .thenCompose(hash -> commit(policy -> decision.apply(policy, hash))),
                client);
    }

    private <T> CompletableFuture<T> slowly(Function<Policy, T> work) {
        if (waiting.incrementAndGet() > MOST_WAITING) {
            waiting.decrementAndGet();
            throw Refusals.pastLimit(MOST_WAITING + " passwords are waiting to be checked; try again");
        }
        return coordinator
                .view()
                .thenApplyAsync(view -> work.apply(view.state().policy()), hashing())
                .whenComplete((result, failure) -> waiting.decrementAndGet());
    }

    private synchronized Executor hashing() {
        hashing = hashing == null ? platform.threads("minke-passwords", 1) : hashing;
        return hashing;
    }

    private CompletableFuture<Done> commit(Function<Policy, List<MetadataChange>> decision) {
        return coordinator.change(view -> decision.apply(view.state().policy()));
    }

    private void change(Function<Policy, List<MetadataChange>> decision, StreamObserver<Done> client) {
        reply(() -> commit(decision), client);
    }

    private <T> void read(Function<Policy, T> answer, StreamObserver<T> client) {
        reply(
                () -> coordinator
                        .view()
                        .thenApply(view -> answer.apply(view.state().policy())),
                client);
    }

    private static <T> void reply(Supplier<CompletableFuture<T>> answer, StreamObserver<T> client) {
        Replies.when(answer, Refusals::statusOf, client);
    }
}

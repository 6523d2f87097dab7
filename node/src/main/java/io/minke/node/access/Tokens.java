package io.minke.node.access;

import io.minke.proto.AccountRecord;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A token is USER.EXPIRY.SIGNATURE, signed with that user's key. Any node can check one, and none stores it. */
public final class Tokens {
    public static final long VALID_MILLIS = 12 * 3_600_000L;

    private static final String ALGORITHM = "HmacSHA256";
    private static final Pattern SHAPE = Pattern.compile("((\\w{1,64})\\.(\\d{1,18}))\\.([\\w-]{43})");

    private Tokens() {}

    public static String issue(AccountRecord user, long nowMillis) {
        String claim = user.getAccount().getName() + "." + (nowMillis + VALID_MILLIS);
        return claim + "." + sign(user.getTokenKey().toByteArray(), claim);
    }

    /** Its user, if it is good. */
    static Optional<AccountRecord> check(String token, Policy policy, long nowMillis) {
        Matcher parts = SHAPE.matcher(token);
        if (!parts.matches() || Long.parseLong(parts.group(3)) < nowMillis) {
            return Optional.empty();
        }
        return policy.user(parts.group(2))
                .filter(user -> !user.getTokenKey().isEmpty()
                        && same(parts.group(4), sign(user.getTokenKey().toByteArray(), parts.group(1))));
    }

    static String sign(byte[] key, String text) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(key, ALGORITHM));
            return Base64.getUrlEncoder()
                    .withoutPadding()
                    .encodeToString(mac.doFinal(text.getBytes(StandardCharsets.UTF_8)));
        } catch (GeneralSecurityException absent) {
            throw new IllegalStateException("every JDK has " + ALGORITHM, absent);
        }
    }

    /** Takes as long wherever they differ. */
    static boolean same(String given, String expected) {
        return MessageDigest.isEqual(given.getBytes(StandardCharsets.UTF_8), expected.getBytes(StandardCharsets.UTF_8));
    }
}

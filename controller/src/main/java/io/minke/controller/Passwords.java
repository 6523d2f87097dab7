package io.minke.controller;

import at.favre.lib.crypto.bcrypt.BCrypt;
import com.google.protobuf.ByteString;
import io.minke.columnar.DataException;
import io.minke.node.access.Policy;
import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;

/** Hashing takes about a tenth of a second, so none of this is for the network's threads. */
public final class Passwords {
    /** That of admin in the tutorials. It opens only a cluster that needs no login anyway. */
    static final String WELL_KNOWN = "123456";

    private static final int COST = 10;
    private static final int LEAST_CHARACTERS = 6;

    /** bcrypt reads no more. */
    private static final int MOST_BYTES = 71;

    private static final int KEY_BYTES = 32;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** Is checked in place of an unknown user's, so that the answer takes as long. No known password gives it. */
    private static final String DECOY = "$2a$" + COST + "$" + ".".repeat(53);

    private Passwords() {}

    /**
     * Checks a new password.
     *
     * @throws DataException if it is unfit. The message does not repeat it.
     */
    public static void check(String user, String password) {
        if (password.length() < LEAST_CHARACTERS
                || isTooLong(password)
                || password.chars()
                        .anyMatch(letter -> Character.isWhitespace(letter) || Character.isISOControl(letter))) {
            throw new DataException("a password has from " + LEAST_CHARACTERS + " characters to " + MOST_BYTES
                    + " bytes, with no space or control character");
        }
        if (user.equalsIgnoreCase(Policy.ADMIN) && password.equals(WELL_KNOWN)) {
            throw new DataException("everyone knows that password of admin; choose another");
        }
    }

    private static boolean isTooLong(String password) {
        return password.getBytes(StandardCharsets.UTF_8).length > MOST_BYTES;
    }

    static String hash(String user, String password) {
        check(user, password);
        return BCrypt.withDefaults().hashToString(COST, password.toCharArray());
    }

    /** An empty hash matches nothing. */
    static boolean matches(String password, String hash) {
        return !isTooLong(password)
                && BCrypt.verifyer().verify(password.toCharArray(), hash.isEmpty() ? DECOY : hash).verified
                && !hash.isEmpty();
    }

    static ByteString newTokenKey() {
        byte[] key = new byte[KEY_BYTES];
        RANDOM.nextBytes(key);
        return ByteString.copyFrom(key);
    }
}

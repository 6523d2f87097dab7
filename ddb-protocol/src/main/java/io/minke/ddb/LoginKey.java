package io.minke.ddb;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.UUID;
import javax.crypto.Cipher;
import org.jspecify.annotations.Nullable;

/** The RSA key that clients encrypt a user's name and password with. It lasts as long as the process. */
final class LoginKey {
    private static final int BITS = 2048;
    private static final int PEM_LINE = 64;

    private @Nullable KeyPair pair;

    /** Made when it is first needed, as that takes a good part of a second. */
    private synchronized KeyPair pair() {
        if (pair == null) {
            try {
                KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
                generator.initialize(BITS);
                pair = generator.generateKeyPair();
            } catch (NoSuchAlgorithmException absent) {
                throw new AssertionError(absent);
            }
        }
        return pair;
    }

    String publicPem() {
        return "-----BEGIN PUBLIC KEY-----\n"
                + Base64.getMimeEncoder(PEM_LINE, new byte[] {'\n'})
                        .encodeToString(pair().getPublic().getEncoded())
                + "\n-----END PUBLIC KEY-----\n";
    }

    /** What does not decrypt gives a random text. An error of its own would let a caller decrypt others' by trial. */
    String decrypt(String base64) {
        String decoy = "x" + UUID.randomUUID().toString().replace("-", "");
        try {
            Cipher cipher = Cipher.getInstance("RSA/ECB/PKCS1Padding");
            cipher.init(Cipher.DECRYPT_MODE, pair().getPrivate());
            return new String(cipher.doFinal(Base64.getMimeDecoder().decode(base64)), StandardCharsets.UTF_8);
        } catch (GeneralSecurityException | IllegalArgumentException wrong) {
            return decoy;
        }
    }
}

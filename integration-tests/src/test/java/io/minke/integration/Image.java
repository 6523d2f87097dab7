package io.minke.integration;

import java.util.List;
import java.util.Map;
import org.testcontainers.images.builder.ImageFromDockerfile;

/** The image of deploy/Dockerfile. */
public final class Image {
    /** What a server needs to listen beyond its container's loopback, and the commands beside it to log in. */
    public static final Map<String, String> SECRETS = Map.of(
            "MINKE_CLUSTER_SECRET",
            "a-secret-for-containers",
            "MINKE_ADMIN_PASSWORD",
            "a-password",
            "MINKE_PASSWORD",
            "a-password");

    private Image() {}

    public static ImageFromDockerfile ofCheckout() {
        ImageFromDockerfile image = new ImageFromDockerfile().withDockerfilePath("deploy/Dockerfile");
        String version = Run.of(Run.ROOT, "--version").out().strip().replace(' ', '-');
        for (String part : List.of("target/" + version + ".tar.gz", "deploy/Dockerfile", "deploy/ready")) {
            image.withFileFromPath(part, Run.ROOT.resolve(part));
        }
        String base = System.getenv("MINKE_BASE_IMAGE");
        return base == null ? image : image.withBuildArg("BASE_IMAGE", base);
    }
}

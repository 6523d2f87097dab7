package io.minke.integration;

import java.util.List;
import org.testcontainers.images.builder.ImageFromDockerfile;

/** The image of deploy/Dockerfile. */
public final class Image {
    private Image() {}

    public static ImageFromDockerfile ofCheckout() {
        ImageFromDockerfile image = new ImageFromDockerfile().withDockerfilePath("deploy/Dockerfile");
        for (String part : List.of("bin", "cli/target/lib", "deploy")) {
            image.withFileFromPath(part, Run.ROOT.resolve(part));
        }
        String base = System.getenv("MINKE_BASE_IMAGE");
        return base == null ? image : image.withBuildArg("BASE_IMAGE", base);
    }
}

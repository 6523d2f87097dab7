# The image of every role. Its context is the root of the checkout, after `mvn package`; deploy/up does both.
# The base needs Java 17 or later, and Bash.
ARG BASE_IMAGE=eclipse-temurin:17-jre
FROM ${BASE_IMAGE}

ADD target/minke-*.tar.gz /opt/
COPY deploy/ready /usr/local/bin/ready
ENV PATH=/opt/minke/bin:$PATH
# The first run archives the classes for fast starts.
RUN ln -s /opt/minke-* /opt/minke && chmod a+rx /usr/local/bin/ready \
    && minke --version && mkdir /data && chown 10001:10001 /data

USER 10001:10001
WORKDIR /tmp
# A container's loopback is of no use to others. Each server still needs --advertise or --members, and
# MINKE_CLUSTER_SECRET; a controller or a standalone server needs MINKE_ADMIN_PASSWORD too.
ENV MINKE_BIND=0.0.0.0 MINKE_PORT=7600 MINKE_HTTP_PORT=7601
EXPOSE 7600 7601 7602 8848
ENTRYPOINT ["minke"]
CMD ["--help"]

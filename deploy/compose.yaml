# Three controllers, three data nodes and two compute nodes. deploy/up builds the image and starts them.
# Nodes advertise their names in the network `minke`, so a client runs in that network too. No port is published.
x-node: &node
  image: minke:local
  restart: unless-stopped
  stop_grace_period: 30s
  mem_limit: ${MINKE_NODE_MEMORY:-2g}
  environment:
    MINKE_SERVER: controller1:7600,controller2:7600,controller3:7600
    MINKE_CLUSTER_SECRET: ${MINKE_CLUSTER_SECRET:?use deploy/compose, which makes one}
    MINKE_JAVA_OPTIONS: ${MINKE_JAVA_OPTIONS:-}
  healthcheck:
    test: [CMD, ready]
    interval: 3s
    timeout: 5s
    retries: 5
    start_period: 3m

x-controller: &controller
  <<: *node
  mem_limit: 768m
  environment:
    MINKE_MEMBERS: controller1=controller1:7600:7602,controller2=controller2:7600:7602,controller3=controller3:7600:7602
    MINKE_CLUSTER_SECRET: ${MINKE_CLUSTER_SECRET:?use deploy/compose, which makes one}
    MINKE_ADMIN_PASSWORD: ${MINKE_ADMIN_PASSWORD:?use deploy/compose, which makes one}
    MINKE_JAVA_OPTIONS: ${MINKE_JAVA_OPTIONS:-}

services:
  controller1:
    <<: *controller
    command: controller --name controller1 --data-dir /data
    volumes: [controller1:/data]
  controller2:
    <<: *controller
    command: controller --name controller2 --data-dir /data
    volumes: [controller2:/data]
  controller3:
    <<: *controller
    command: controller --name controller3 --data-dir /data
    volumes: [controller3:/data]
  datanode1:
    <<: *node
    command: datanode --name datanode1 --advertise datanode1 --data-dir /data
    volumes: [datanode1:/data]
  datanode2:
    <<: *node
    command: datanode --name datanode2 --advertise datanode2 --data-dir /data
    volumes: [datanode2:/data]
  datanode3:
    <<: *node
    command: datanode --name datanode3 --advertise datanode3 --data-dir /data
    volumes: [datanode3:/data]
  computenode1:
    <<: *node
    command: computenode --name computenode1 --advertise computenode1
  computenode2:
    <<: *node
    command: computenode --name computenode2 --advertise computenode2

networks:
  default:
    name: minke

volumes:
  controller1:
  controller2:
  controller3:
  datanode1:
  datanode2:
  datanode3:

# Scrapes the cluster of deploy/compose.yaml, from a Prometheus on its network. For another cluster, list each node's
# --http-port. A cluster with no password needs no basic_auth, and one with TLS needs `scheme: https` and a tls_config.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: minke
    # Any user will do, and needs no grant: minke user create prometheus
    basic_auth:
      username: prometheus
      password_file: minke-password
    static_configs:
      - targets:
          - controller1:7601
          - controller2:7601
          - controller3:7601
          - datanode1:7601
          - datanode2:7601
          - datanode3:7601
          - computenode1:7601
          - computenode2:7601

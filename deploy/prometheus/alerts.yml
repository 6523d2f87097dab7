# docs/cluster.md lists the metrics, and docs/availability.md says what to do.
groups:
  - name: minke
    rules:
      - alert: MinkeNodeDown
        expr: up{job="minke"} == 0 or minke_node_ready == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} is down, or cannot reach a leading controller"

      - alert: MinkeGraphFailed
        expr: minke_graph_status{status="failed"} == 1
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.graph }} has failed, and needs a person"

      - alert: MinkeGraphNotRecovering
        expr: max by (graph) (minke_graph_status{status=~"error|building"}) == 1
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.graph }} has not been running for a minute"

      - alert: MinkeGroupHasNoLeader
        expr: sum by (group) (minke_group_leading) == 0
        for: 30s
        labels: { severity: critical }
        annotations:
          summary: "No data node serves the Raft group {{ $labels.group }}"

      - alert: MinkeReplicaClosed
        expr: minke_group_open == 0
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "A fault keeps {{ $labels.instance }} out of the Raft group {{ $labels.group }}"

      - alert: MinkeGraphLagging
        expr: max by (graph) (minke_task_lag_rows) > 1000000
        for: 2m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.graph }} is {{ $value | humanize }} rows behind"

      - alert: MinkeBackPressure
        expr: max by (graph) (rate(minke_task_blocked_seconds_total[2m])) > 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "A task of {{ $labels.graph }} mostly waits for a later one"

      - alert: MinkeLateRows
        expr: sum by (graph) (increase(minke_task_late_rows_total[5m])) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.graph }} is leaving out rows that came too late for their window"

      - alert: MinkeCheckpointsFailing
        expr: sum by (graph) (increase(minke_checkpoint_failures_total[15m])) > 2
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.graph }} cannot save its state, so its next recovery will be slow"

      - alert: MinkeHeapNearlyFull
        expr: jvm_gc_live_data_size_bytes{job="minke"} / jvm_gc_max_data_size_bytes > 0.85
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "The heap of {{ $labels.instance }} is nearly full"

# critical: users are affected now. warning: look today. info: worth knowing.
# Every API process reports the gauges of the whole install, so they are combined by `max` before any `sum`.
groups:
  - name: citeloom-services
    rules:
      - alert: CiteloomServiceDown
        # A stopped container leaves discovery, and then has no `up` at all.
        expr: |
          max by (job) (up{job=~"parser|extractor|linker|critic|consolidator|query-api"}) == 0
          or absent(up{job="parser"})
          or absent(up{job="extractor"})
          or absent(up{job="linker"})
          or absent(up{job="critic"})
          or absent(up{job="consolidator"})
          or absent(up{job="query-api"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No {{ $labels.job }} is running.
          runbook: &runbook docs/operations.md#alerts

      - alert: CiteloomStoreDown
        expr: max by (store) (citeloom_store_up) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The store {{ $labels.store }} answers no API process.
          runbook: *runbook

      - alert: CiteloomDiskLow
        expr: max(citeloom_disk_low) == 1
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The data folder's disk is nearly full, so nothing new is stored.
          runbook: *runbook

      - alert: CiteloomReplicaNotReady
        # In a store's outage no replica is ready, and one alert is enough.
        expr: |
          (up{job=~"parser|extractor|linker|critic|consolidator|query-api"} == 0 or citeloom_ready == 0)
          unless on () (max by (store) (citeloom_store_up) == 0)
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.job }} at {{ $labels.instance }} is not ready.
          runbook: *runbook

      - alert: CiteloomReplicaRestarting
        expr: changes(process_start_time_seconds{job=~"parser|extractor|linker|critic|consolidator|query-api"}[30m]) >= 3
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.job }} at {{ $labels.instance }} restarted {{ $value }} times in 30 minutes.
          runbook: *runbook

      - alert: CiteloomBacklogUnknown
        expr: absent(citeloom_jobs) and on () (max(citeloom_store_up{store="neo4j"}) == 1)
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Neo4j answers, but the API cannot count jobs, so the alerts on them are blind.
          runbook: *runbook

  - name: citeloom-pipeline
    rules:
      - alert: CiteloomStageStalled
        # The model pass is left out: under a rate limit, one source may rightly take hours.
        expr: |
          max by (stage) (
            citeloom_backlog_age_seconds{
              topic!~"rules.applied|readings.stored|links.judged|episodes.settled|episodes.reread|episodes.relinked"
            }
          ) > 1800
          unless sum by (stage) (increase(citeloom_messages_total{outcome="finished"}[30m])) > 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: The {{ $labels.stage }} has work, and has finished none in 30 minutes.
          runbook: *runbook

      - alert: CiteloomBacklogOld
        expr: max by (stage) (citeloom_backlog_age_seconds) > 3600
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: A job has waited {{ $value | humanizeDuration }} for the {{ $labels.stage }}.
          runbook: *runbook

      - alert: CiteloomStageSlow
        expr: histogram_quantile(0.5, sum by (stage, le) (rate(citeloom_stage_seconds_bucket[30m]))) > 300
        for: 30m
        labels: { severity: info }
        annotations:
          summary: Most attempts of the {{ $labels.stage }} take over 5 minutes.
          runbook: *runbook

      - alert: CiteloomRetriesHigh
        expr: |
          sum by (stage) (increase(citeloom_messages_total{outcome=~"retried|unhandled"}[15m]))
            / sum by (stage) (increase(citeloom_messages_total[15m])) > 0.2
          and sum by (stage) (increase(citeloom_messages_total{outcome=~"retried|unhandled"}[15m])) >= 5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.stage }} must repeat {{ $value | humanizePercentage }} of its attempts.
          runbook: *runbook

      - alert: CiteloomNewDeadLetters
        expr: sum by (stage) (increase(citeloom_messages_total{outcome="dead_letter"}[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.stage }} has given up on a source.
          runbook: *runbook

      - alert: CiteloomDeadLettersStanding
        # The window carries it over a restart of the API, which would otherwise start the hour again.
        expr: sum by (stage) (max by (stage, topic) (max_over_time(citeloom_jobs{state="dead_letter"}[10m]))) > 0
        for: 1h
        labels: { severity: info }
        annotations:
          summary: "Dead letters at the {{ $labels.stage }}, for over an hour: {{ $value }}."
          runbook: *runbook

      - alert: CiteloomJobsPaused
        # A paused job is started again at each sweep, and for that moment is not paused.
        expr: sum by (stage) (max by (stage, topic) (max_over_time(citeloom_jobs{state="paused"}[2m]))) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "Jobs paused at the {{ $labels.stage }}: {{ $value }}."
          runbook: *runbook

      - alert: CiteloomMessagesNotUnderstood
        expr: sum by (stage, outcome) (increase(citeloom_messages_total{outcome=~"too_new|unreadable"}[5m])) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: The {{ $labels.stage }} keeps getting messages that are {{ $labels.outcome }}.
          runbook: *runbook

  - name: citeloom-models
    rules:
      - alert: CiteloomModelErrors
        expr: |
          sum by (model) (increase(citeloom_llm_errors_total[15m]))
            / sum by (model) (increase(citeloom_llm_request_seconds_count[15m])) > 0.2
          and sum by (model) (increase(citeloom_llm_errors_total[15m])) >= 5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value | humanizePercentage }} of the requests to {{ $labels.model }} give nothing usable."
          runbook: *runbook

      - alert: CiteloomModelSlow
        # Two thirds of the default `llm_timeout`.
        expr: histogram_quantile(0.95, sum by (model, le) (rate(citeloom_llm_request_seconds_bucket[15m]))) > 120
        for: 20m
        labels: { severity: warning }
        annotations:
          summary: One request in 20 to {{ $labels.model }} takes over 2 minutes.
          runbook: *runbook

      - alert: CiteloomTokenSpendHigh
        # Set this from your budget.
        expr: sum by (model) (increase(citeloom_llm_tokens_total[1h])) > 5e6
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.model }} has used over 5 million tokens in an hour."
          runbook: *runbook

  - name: citeloom-api
    rules:
      - alert: CiteloomApiErrors
        expr: |
          sum(increase(citeloom_requests_total{outcome=~"failed|unavailable"}[5m]))
            / sum(increase(citeloom_requests_total[5m])) > 0.05
          and sum(increase(citeloom_requests_total{outcome=~"failed|unavailable"}[5m])) >= 5
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: The API answers {{ $value | humanizePercentage }} of its requests with a 5xx.
          runbook: *runbook

      - alert: CiteloomApiSlow
        # Other routes may wait, by design, for a model, a file or a cycle.
        expr: |
          histogram_quantile(
            0.95, sum by (route, le) (rate(citeloom_request_seconds_bucket{route=~"search_library|recall_context"}[10m]))
          ) > 2.5
          and sum by (route) (increase(citeloom_request_seconds_count[10m])) >= 20
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: One request in 20 to {{ $labels.route }} takes over 2.5 seconds.
          runbook: *runbook

      - alert: CiteloomApiThrottling
        expr: |
          sum(rate(citeloom_requests_total{outcome="throttled"}[5m])) / sum(rate(citeloom_requests_total[5m])) > 0.1
        for: 15m
        labels: { severity: info }
        annotations:
          summary: The API answers {{ $value | humanizePercentage }} of its requests with 429.
          runbook: *runbook

  - name: citeloom-memory
    rules:
      - alert: CiteloomCyclesFailing
        # A failed visit is repeated after 30 seconds, so one that stands has failed several times.
        expr: max(citeloom_owners_failing) > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: The consolidator keeps failing on a user's memory or a library.
          runbook: *runbook

      - alert: CiteloomMemoryOverdue
        expr: max by (reason) (citeloom_owner_wait_seconds) > 7200
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Consolidation that is due by {{ $labels.reason }} has waited {{ $value | humanizeDuration }}.
          runbook: *runbook

# promtool test rules alerts.test.yml
# A sample a minute. Beside each series that fires there is one that must not.
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: A service whose last container leaves discovery or hangs is down, and one with a replica left is not
    interval: 1m
    input_series:
      - { series: 'up{job="parser", instance="a"}', values: 1x4 stale }
      - { series: 'up{job="extractor", instance="a"}', values: 1x4 0x10 }
      - { series: 'up{job="extractor", instance="b"}', values: 1x15 }
      - { series: 'up{job="linker", instance="a"}', values: 1x4 0x10 }
      - { series: 'up{job="critic", instance="a"}', values: 1x15 }
      - { series: 'up{job="consolidator", instance="a"}', values: 1x15 }
      - { series: 'up{job="query-api", instance="a"}', values: 1x15 }
      - { series: 'up{job="other", instance="a"}', values: 0x15 }
    alert_rule_test:
      - { eval_time: 6m, alertname: CiteloomServiceDown, exp_alerts: [] }
      - eval_time: 8m
        alertname: CiteloomServiceDown
        exp_alerts:
          - exp_labels: { severity: critical, job: parser }
            exp_annotations:
              runbook: &runbook docs/operations.md#alerts
              summary: "No parser is running."
          - exp_labels: { severity: critical, job: linker }
            exp_annotations: { runbook: *runbook, summary: "No linker is running." }

  - name: Services that never started are down
    interval: 1m
    input_series:
      - { series: 'up{job="other", instance="a"}', values: 1x5 }
    alert_rule_test:
      - eval_time: 3m
        alertname: CiteloomServiceDown
        exp_alerts:
          - exp_labels: { severity: critical, job: parser }
            exp_annotations: { runbook: *runbook, summary: "No parser is running." }
          - exp_labels: { severity: critical, job: extractor }
            exp_annotations: { runbook: *runbook, summary: "No extractor is running." }
          - exp_labels: { severity: critical, job: linker }
            exp_annotations: { runbook: *runbook, summary: "No linker is running." }
          - exp_labels: { severity: critical, job: critic }
            exp_annotations: { runbook: *runbook, summary: "No critic is running." }
          - exp_labels: { severity: critical, job: consolidator }
            exp_annotations: { runbook: *runbook, summary: "No consolidator is running." }
          - exp_labels: { severity: critical, job: query-api }
            exp_annotations: { runbook: *runbook, summary: "No query-api is running." }

  - name: A low disk is reported until there is room
    interval: 1m
    input_series:
      - { series: 'citeloom_disk_low{instance="a"}', values: 0x4 1x4 0x4 }
    alert_rule_test:
      - { eval_time: 6m, alertname: CiteloomDiskLow, exp_alerts: [] }
      - eval_time: 8m
        alertname: CiteloomDiskLow
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: *runbook, summary: "The data folder's disk is nearly full, so nothing new is stored." }
      - { eval_time: 11m, alertname: CiteloomDiskLow, exp_alerts: [] }

  - name: A store is down only if no API process reaches it
    interval: 1m
    input_series:
      - { series: 'citeloom_store_up{store="neo4j", instance="a"}', values: 1x4 0x4 1x4 }
      - { series: 'citeloom_store_up{store="nats", instance="a"}', values: 0x15 }
      - { series: 'citeloom_store_up{store="nats", instance="b"}', values: 1x15 }
    alert_rule_test:
      - { eval_time: 6m, alertname: CiteloomStoreDown, exp_alerts: [] }
      - eval_time: 8m
        alertname: CiteloomStoreDown
        exp_alerts:
          - exp_labels: { severity: critical, store: neo4j }
            exp_annotations: { runbook: *runbook, summary: "The store neo4j answers no API process." }
      - { eval_time: 11m, alertname: CiteloomStoreDown, exp_alerts: [] }

  - name: A replica that is not ready or hangs is named, unless a store is the cause
    interval: 1m
    input_series:
      - { series: 'citeloom_ready{job="parser", instance="a"}', values: 0x15 }
      - { series: 'citeloom_ready{job="parser", instance="b"}', values: 1x15 }
      - { series: 'up{job="critic", instance="c"}', values: 0x15 }
      - { series: 'citeloom_store_up{store="nats"}', values: 1x9 0x5 }
    alert_rule_test:
      - { eval_time: 4m, alertname: CiteloomReplicaNotReady, exp_alerts: [] }
      - eval_time: 6m
        alertname: CiteloomReplicaNotReady
        exp_alerts:
          - exp_labels: { severity: warning, job: parser, instance: a }
            exp_annotations: { runbook: *runbook, summary: "The parser at a is not ready." }
          - exp_labels: { severity: warning, job: critic, instance: c }
            exp_annotations: { runbook: *runbook, summary: "The critic at c is not ready." }
      - { eval_time: 12m, alertname: CiteloomReplicaNotReady, exp_alerts: [] }

  - name: Three restarts are a loop, and one is an upgrade
    interval: 1m
    input_series:
      - { series: 'process_start_time_seconds{job="parser", instance="a"}', values: 1x4 2x4 3x4 4x50 }
      - { series: 'process_start_time_seconds{job="critic", instance="b"}', values: 1x4 2x60 }
    alert_rule_test:
      - { eval_time: 12m, alertname: CiteloomReplicaRestarting, exp_alerts: [] }
      - eval_time: 16m
        alertname: CiteloomReplicaRestarting
        exp_alerts:
          - exp_labels: { severity: warning, job: parser, instance: a }
            exp_annotations: { runbook: *runbook, summary: "The parser at a restarted 3 times in 30 minutes." }
      - { eval_time: 50m, alertname: CiteloomReplicaRestarting, exp_alerts: [] }

  - name: Gauges that are missing while Neo4j answers
    interval: 1m
    input_series:
      - { series: 'citeloom_jobs{stage="parser", state="pending"}', values: 0x9 stale }
      - { series: 'citeloom_store_up{store="neo4j"}', values: 1x19 0x5 }
    alert_rule_test:
      - { eval_time: 9m, alertname: CiteloomBacklogUnknown, exp_alerts: [] }
      - eval_time: 16m
        alertname: CiteloomBacklogUnknown
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              runbook: *runbook
              summary: "Neo4j answers, but the API cannot count jobs, so the alerts on them are blind."
      - { eval_time: 22m, alertname: CiteloomBacklogUnknown, exp_alerts: [] }

  - name: A stage with idle or no workers is stalled, and a busy one or the model pass is not
    interval: 1m
    input_series:
      - { series: 'citeloom_backlog_age_seconds{stage="parser", topic="pdf.uploaded"}', values: 0+60x40 }
      - { series: 'citeloom_backlog_age_seconds{stage="eraser", topic="source.deleted"}', values: 0+60x40 }
      - { series: 'citeloom_messages_total{stage="eraser", outcome="finished"}', values: 7x40 }
      - { series: 'citeloom_backlog_age_seconds{stage="linker", topic="entities.extracted"}', values: 0+60x40 }
      - { series: 'citeloom_messages_total{stage="linker", outcome="finished"}', values: 0+1x40 }
      - { series: 'citeloom_backlog_age_seconds{stage="extractor", topic="rules.applied"}', values: 0+60x40 }
      - { series: 'citeloom_backlog_age_seconds{stage="critic", topic="links.resolved"}', values: 0x40 }
    alert_rule_test:
      - { eval_time: 34m, alertname: CiteloomStageStalled, exp_alerts: [] }
      - eval_time: 37m
        alertname: CiteloomStageStalled
        exp_alerts:
          - exp_labels: { severity: critical, stage: parser }
            exp_annotations: { runbook: *runbook, summary: "The parser has work, and has finished none in 30 minutes." }
          - exp_labels: { severity: critical, stage: eraser }
            exp_annotations: { runbook: *runbook, summary: "The eraser has work, and has finished none in 30 minutes." }

  - name: An old backlog, whose age two API processes do not double
    interval: 1m
    input_series:
      - { series: 'citeloom_backlog_age_seconds{stage="parser", topic="pdf.uploaded"}', values: 3000+60x30 }
      - { series: 'citeloom_backlog_age_seconds{stage="linker", topic="readings.stored", instance="a"}', values: 3000x30 }
      - { series: 'citeloom_backlog_age_seconds{stage="linker", topic="readings.stored", instance="b"}', values: 3000x30 }
    alert_rule_test:
      - { eval_time: 20m, alertname: CiteloomBacklogOld, exp_alerts: [] }
      - eval_time: 30m
        alertname: CiteloomBacklogOld
        exp_alerts:
          - exp_labels: { severity: warning, stage: parser }
            exp_annotations: { runbook: *runbook, summary: "A job has waited 1h 20m 0s for the parser." }

  - name: A stage whose usual attempt is slow, and one with a few long sources
    interval: 1m
    input_series:
      - { series: 'citeloom_stage_seconds_bucket{stage="parser", le="300"}', values: 0+1x40 }
      - { series: 'citeloom_stage_seconds_bucket{stage="parser", le="1800"}', values: 0+4x40 }
      - { series: 'citeloom_stage_seconds_bucket{stage="parser", le="+Inf"}', values: 0+4x40 }
      - { series: 'citeloom_stage_seconds_bucket{stage="linker", le="300"}', values: 0+3x40 }
      - { series: 'citeloom_stage_seconds_bucket{stage="linker", le="1800"}', values: 0+4x40 }
      - { series: 'citeloom_stage_seconds_bucket{stage="linker", le="+Inf"}', values: 0+4x40 }
    alert_rule_test:
      - { eval_time: 20m, alertname: CiteloomStageSlow, exp_alerts: [] }
      - eval_time: 35m
        alertname: CiteloomStageSlow
        exp_alerts:
          - exp_labels: { severity: info, stage: parser }
            exp_annotations: { runbook: *runbook, summary: "Most attempts of the parser take over 5 minutes." }

  - name: Many retries, against a small share and against too few to judge
    interval: 1m
    input_series:
      - { series: 'citeloom_messages_total{stage="parser", outcome="retried"}', values: 0+1x30 }
      - { series: 'citeloom_messages_total{stage="parser", outcome="unhandled"}', values: 0+1x30 }
      - { series: 'citeloom_messages_total{stage="parser", outcome="finished"}', values: 0+2x30 }
      - { series: 'citeloom_messages_total{stage="linker", outcome="retried"}', values: 0+1x30 }
      - { series: 'citeloom_messages_total{stage="linker", outcome="finished"}', values: 0+9x30 }
      - { series: 'citeloom_messages_total{stage="critic", outcome="retried"}', values: 0x9 2x20 }
    alert_rule_test:
      - { eval_time: 10m, alertname: CiteloomRetriesHigh, exp_alerts: [] }
      - eval_time: 22m
        alertname: CiteloomRetriesHigh
        exp_alerts:
          - exp_labels: { severity: warning, stage: parser }
            exp_annotations: { runbook: *runbook, summary: "The parser must repeat 50% of its attempts." }

  - name: The first dead letter is seen, and a restart is none
    interval: 1m
    input_series:
      - { series: 'citeloom_messages_total{stage="parser", outcome="dead_letter"}', values: 0x4 1x25 }
      - { series: 'citeloom_messages_total{stage="linker", outcome="dead_letter"}', values: 3x4 0x25 }
    alert_rule_test:
      - { eval_time: 4m, alertname: CiteloomNewDeadLetters, exp_alerts: [] }
      - eval_time: 5m
        alertname: CiteloomNewDeadLetters
        exp_alerts:
          - exp_labels: { severity: warning, stage: parser }
            exp_annotations: { runbook: *runbook, summary: "The parser has given up on a source." }
      - { eval_time: 25m, alertname: CiteloomNewDeadLetters, exp_alerts: [] }

  - name: Standing dead letters are summed over topics, not API processes, and outlast a restart
    interval: 1m
    input_series:
      - { series: 'citeloom_jobs{stage="parser", topic="pdf.uploaded", state="dead_letter", instance="a"}', values: 2x29 stale _x3 2x30 }
      - { series: 'citeloom_jobs{stage="parser", topic="pdf.uploaded", state="dead_letter", instance="b"}', values: 2x29 stale _x3 2x30 }
      - { series: 'citeloom_jobs{stage="parser", topic="file.uploaded", state="dead_letter", instance="a"}', values: 1x29 stale _x3 1x30 }
      - { series: 'citeloom_jobs{stage="linker", topic="episodes.read", state="dead_letter", instance="a"}', values: 1x29 0x35 }
    alert_rule_test:
      - { eval_time: 55m, alertname: CiteloomDeadLettersStanding, exp_alerts: [] }
      - eval_time: 62m
        alertname: CiteloomDeadLettersStanding
        exp_alerts:
          - exp_labels: { severity: info, stage: parser }
            exp_annotations: { runbook: *runbook, summary: "Dead letters at the parser, for over an hour: 3." }

  - name: A job that stays paused, though a sweep starts it now and then
    interval: 1m
    input_series:
      - { series: 'citeloom_jobs{stage="extractor", topic="rules.applied", state="paused", instance="a"}', values: 1x6 0 1x12 }
      - { series: 'citeloom_jobs{stage="extractor", topic="rules.applied", state="paused", instance="b"}', values: 1x6 0 1x12 }
      - { series: 'citeloom_jobs{stage="parser", topic="pdf.uploaded", state="paused", instance="a"}', values: 4x5 0x15 }
    alert_rule_test:
      - { eval_time: 14m, alertname: CiteloomJobsPaused, exp_alerts: [] }
      - eval_time: 16m
        alertname: CiteloomJobsPaused
        exp_alerts:
          - exp_labels: { severity: warning, stage: extractor }
            exp_annotations: { runbook: *runbook, summary: "Jobs paused at the extractor: 1." }

  - name: An upgrade that was left half done, and one that was finished
    interval: 1m
    input_series:
      - { series: 'citeloom_messages_total{stage="linker", outcome="too_new"}', values: 0+6x20 }
      - { series: 'citeloom_messages_total{stage="critic", outcome="too_new"}', values: 0+6x4 24x16 }
    alert_rule_test:
      - { eval_time: 14m, alertname: CiteloomMessagesNotUnderstood, exp_alerts: [] }
      - eval_time: 18m
        alertname: CiteloomMessagesNotUnderstood
        exp_alerts:
          - exp_labels: { severity: warning, stage: linker, outcome: too_new }
            exp_annotations: { runbook: *runbook, summary: "The linker keeps getting messages that are too_new." }

  - name: A failing model, against a small share and against too few to judge
    interval: 1m
    input_series:
      - { series: 'citeloom_llm_errors_total{model="large", cause="429"}', values: 0+2x30 }
      - { series: 'citeloom_llm_errors_total{model="large", cause="timed_out"}', values: 0+1x30 }
      - { series: 'citeloom_llm_request_seconds_count{model="large"}', values: 0+4x30 }
      - { series: 'citeloom_llm_errors_total{model="small", cause="500"}', values: 0+1x30 }
      - { series: 'citeloom_llm_request_seconds_count{model="small"}', values: 0+10x30 }
      - { series: 'citeloom_llm_errors_total{model="rare", cause="500"}', values: 0x9 2x20 }
      - { series: 'citeloom_llm_request_seconds_count{model="rare"}', values: 0x9 2x20 }
    alert_rule_test:
      - { eval_time: 10m, alertname: CiteloomModelErrors, exp_alerts: [] }
      - eval_time: 22m
        alertname: CiteloomModelErrors
        exp_alerts:
          - exp_labels: { severity: warning, model: large }
            exp_annotations: { runbook: *runbook, summary: "75% of the requests to large give nothing usable." }

  - name: A model that nears its timeout
    interval: 1m
    input_series:
      - { series: 'citeloom_llm_request_seconds_bucket{model="large", le="120"}', values: 0+8x40 }
      - { series: 'citeloom_llm_request_seconds_bucket{model="large", le="180"}', values: 0+10x40 }
      - { series: 'citeloom_llm_request_seconds_bucket{model="large", le="+Inf"}', values: 0+10x40 }
      - { series: 'citeloom_llm_request_seconds_bucket{model="small", le="120"}', values: 0+99x40 }
      - { series: 'citeloom_llm_request_seconds_bucket{model="small", le="180"}', values: 0+100x40 }
      - { series: 'citeloom_llm_request_seconds_bucket{model="small", le="+Inf"}', values: 0+100x40 }
    alert_rule_test:
      - { eval_time: 15m, alertname: CiteloomModelSlow, exp_alerts: [] }
      - eval_time: 25m
        alertname: CiteloomModelSlow
        exp_alerts:
          - exp_labels: { severity: warning, model: large }
            exp_annotations: { runbook: *runbook, summary: "One request in 20 to large takes over 2 minutes." }

  - name: Input and output tokens count together
    interval: 1m
    input_series:
      - { series: 'citeloom_llm_tokens_total{model="large", direction="input"}', values: 0+70000x60 }
      - { series: 'citeloom_llm_tokens_total{model="large", direction="output"}', values: 0+30000x60 }
      - { series: 'citeloom_llm_tokens_total{model="small", direction="input"}', values: 0+70000x60 }
    alert_rule_test:
      - { eval_time: 40m, alertname: CiteloomTokenSpendHigh, exp_alerts: [] }
      - eval_time: 60m
        alertname: CiteloomTokenSpendHigh
        exp_alerts:
          - exp_labels: { severity: warning, model: large }
            exp_annotations: { runbook: *runbook, summary: "large has used over 5 million tokens in an hour." }

  - name: Server errors count, and the callers' own do not
    interval: 1m
    input_series:
      - { series: 'citeloom_requests_total{outcome="answered"}', values: 0+40x30 }
      - { series: 'citeloom_requests_total{outcome="refused"}', values: 0+40x30 }
      - { series: 'citeloom_requests_total{outcome="failed"}', values: 0+1x14 24+10x15 }
      - { series: 'citeloom_requests_total{outcome="unavailable"}', values: 0x14 10+10x15 }
    alert_rule_test:
      - { eval_time: 14m, alertname: CiteloomApiErrors, exp_alerts: [] }
      - eval_time: 28m
        alertname: CiteloomApiErrors
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations: { runbook: *runbook, summary: "The API answers 20% of its requests with a 5xx." }

  - name: A quiet server's few errors wake nobody
    interval: 1m
    input_series:
      - { series: 'citeloom_requests_total{outcome="failed"}', values: 0 0 1 1 2 2 3 3 4 4 5 5 6 6 7 }
    alert_rule_test:
      - { eval_time: 14m, alertname: CiteloomApiErrors, exp_alerts: [] }

  - name: Slow search, against too few requests and a route that waits by design
    interval: 1m
    input_series:
      - { series: 'citeloom_request_seconds_bucket{route="search_library", le="2.5"}', values: 0+8x30 }
      - { series: 'citeloom_request_seconds_bucket{route="search_library", le="5.0"}', values: 0+10x30 }
      - { series: 'citeloom_request_seconds_bucket{route="search_library", le="+Inf"}', values: 0+10x30 }
      - { series: 'citeloom_request_seconds_count{route="search_library"}', values: 0+10x30 }
      - { series: 'citeloom_request_seconds_bucket{route="recall_context", le="2.5"}', values: 0+0x30 }
      - { series: 'citeloom_request_seconds_bucket{route="recall_context", le="5.0"}', values: 0+1x30 }
      - { series: 'citeloom_request_seconds_bucket{route="recall_context", le="+Inf"}', values: 0+1x30 }
      - { series: 'citeloom_request_seconds_count{route="recall_context"}', values: 0+1x30 }
      - { series: 'citeloom_request_seconds_bucket{route="run_cycle", le="2.5"}', values: 0+0x30 }
      - { series: 'citeloom_request_seconds_bucket{route="run_cycle", le="5.0"}', values: 0+10x30 }
      - { series: 'citeloom_request_seconds_bucket{route="run_cycle", le="+Inf"}', values: 0+10x30 }
      - { series: 'citeloom_request_seconds_count{route="run_cycle"}', values: 0+10x30 }
    alert_rule_test:
      - { eval_time: 14m, alertname: CiteloomApiSlow, exp_alerts: [] }
      - eval_time: 25m
        alertname: CiteloomApiSlow
        exp_alerts:
          - exp_labels: { severity: warning, route: search_library }
            exp_annotations:
              runbook: *runbook
              summary: "One request in 20 to search_library takes over 2.5 seconds."

  - name: Callers who keep meeting their limit
    interval: 1m
    input_series:
      - { series: 'citeloom_requests_total{outcome="answered"}', values: 0+75x45 }
      - { series: 'citeloom_requests_total{outcome="throttled"}', values: 0+1x19 44+25x25 }
    alert_rule_test:
      - { eval_time: 19m, alertname: CiteloomApiThrottling, exp_alerts: [] }
      - eval_time: 42m
        alertname: CiteloomApiThrottling
        exp_alerts:
          - exp_labels: { severity: info }
            exp_annotations: { runbook: *runbook, summary: "The API answers 25% of its requests with 429." }

  - name: A failure that is not mended by the next visits
    interval: 1m
    input_series:
      - { series: 'citeloom_owners_failing{reason="change"}', values: 1x9 0x9 1x20 }
    alert_rule_test:
      - { eval_time: 9m, alertname: CiteloomCyclesFailing, exp_alerts: [] }
      - { eval_time: 30m, alertname: CiteloomCyclesFailing, exp_alerts: [] }
      - eval_time: 36m
        alertname: CiteloomCyclesFailing
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              runbook: *runbook
              summary: "The consolidator keeps failing on a user's memory or a library."

  - name: A daily cycle that is hours late, and changes that wait for a quiet spell
    interval: 1m
    input_series:
      - { series: 'citeloom_owner_wait_seconds{reason="schedule"}', values: 6600+60x30 }
      - { series: 'citeloom_owner_wait_seconds{reason="change"}', values: 900x30 }
    alert_rule_test:
      - { eval_time: 20m, alertname: CiteloomMemoryOverdue, exp_alerts: [] }
      - eval_time: 30m
        alertname: CiteloomMemoryOverdue
        exp_alerts:
          - exp_labels: { severity: warning, reason: schedule }
            exp_annotations:
              runbook: *runbook
              summary: "Consolidation that is due by schedule has waited 2h 20m 0s."

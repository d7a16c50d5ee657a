# Alerting rules for Prometheus, for a scrape job named eightfold. See deploy.md#monitoring.
# Each range is five minutes, since it needs two samples and the default scrape interval is one minute.
groups:
  - name: eightfold
    rules:
      - alert: EightfoldIsDown
        expr: up{job="eightfold"} == 0
        for: 2m
        annotations:
          summary: "{{ $labels.instance }} is stopped or frozen, or refuses the token."

      - alert: EightfoldIsNotSaving
        expr: increase(eightfold_store_failures_total[5m]) > 0
        annotations:
          summary: "The store has failed {{ $labels.instance }}, so moves may have been refused."

      # A freeze is one late timer among 1,200, which no quantile shows. This counts those above the last bucket.
      - alert: EightfoldFroze
        expr: >
          increase(eightfold_event_loop_lag_seconds_count[5m])
          - ignoring (le) increase(eightfold_event_loop_lag_seconds_bucket{le=~"4|4.0"}[5m]) > 0.5
        annotations:
          summary: "{{ $labels.instance }} stood still for more than 4 s."

      # The sum catches short freezes that keep coming.
      - alert: EightfoldIsOverloaded
        expr: >
          histogram_quantile(0.95, rate(eightfold_event_loop_lag_seconds_bucket[5m])) > 0.1
          or rate(eightfold_event_loop_lag_seconds_sum[5m]) > 0.1
        for: 5m
        annotations:
          summary: "{{ $labels.instance }} is slow, and every player feels it."

      # Newcomers are turned away at the limit, or at 0.8 of the pages' memory.
      - alert: EightfoldIsNearlyFull
        expr: eightfold_pages > 0.8 * eightfold_page_limit or eightfold_page_memory_ratio > 0.65
        for: 5m
        annotations:
          summary: "{{ $labels.instance }} will soon turn newcomers away."

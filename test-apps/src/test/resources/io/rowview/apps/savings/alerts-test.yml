rule_files:
  - alerts.yml

tests:
  - name: ordinary failures and declines raise nothing
    interval: 1m
    input_series:
      - series: rowview_failedTasks_total{application="a"}
        values: 0+3x10
      - series: rowview_mismatchedTasks_total{application="a"}
        values: 0x10
      - series: rowview_executorsWithoutAgent_total{application="a"}
        values: 0x10
      - series: rowview_declinedTasks_total{application="a", reason="unknown_build"}
        values: 0x10
      - series: rowview_declinedTasks_total{application="a", reason="retry"}
        values: 0+1x10
    promql_expr_test:
      - expr: ALERTS
        eval_time: 10m
        exp_samples: []

  - name: an application that was scraped once raises each alert for an hour
    interval: 1m
    input_series:
      - series: rowview_mismatchedTasks_total{application="a"}
        values: 1 stale
      - series: rowview_executorsWithoutAgent_total{application="b"}
        values: 2 stale
      - series: rowview_declinedTasks_total{application="c", reason="unknown_build"}
        values: 9 stale
    promql_expr_test:
      - expr: ALERTS
        eval_time: 50m
        exp_samples:
          - labels: ALERTS{alertname="RowviewMismatch", alertstate="firing", application="a", severity="critical"}
            value: 1
          - labels: ALERTS{alertname="RowviewExecutorsWithoutAgent", alertstate="firing", application="b", severity="warning"}
            value: 1
          - labels: ALERTS{alertname="RowviewUnknownBuild", alertstate="firing", application="c", severity="warning"}
            value: 1
      - expr: ALERTS
        eval_time: 70m
        exp_samples: []

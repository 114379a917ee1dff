# A counter may be above zero when it is first scraped, and it ends with its application.
# So each rule looks at the highest value of the last hour, and not at a rate.
groups:
  - name: rowview
    rules:
      - alert: RowviewMismatch
        expr: max by (application) (max_over_time(rowview_mismatchedTasks_total[1h])) > 0
        labels:
          severity: critical
        annotations:
          summary: In {{ $labels.application }}, verify found that rowview differs from Spark.
          description: Those attempts committed nothing, but unverified tasks may have the same fault. Switch rowview off for this job, and see docs/troubleshooting.md.
      - alert: RowviewUnknownBuild
        expr: max by (application) (max_over_time(rowview_declinedTasks_total{reason="unknown_build"}[1h])) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.application }} runs code that rowview does not know, and loses speed."
          description: Run java -jar rowview.jar certify --if-needed in its image.
      - alert: RowviewExecutorsWithoutAgent
        expr: max by (application) (max_over_time(rowview_executorsWithoutAgent_total[1h])) > 0
        labels:
          severity: warning
        annotations:
          summary: Executors of {{ $labels.application }} have no agent, and run stock.
          description: The driver's log names them, with the cause.

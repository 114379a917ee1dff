rule_files:
  - alerts.yml

scrape_configs:
  - job_name: rowview
    scrape_interval: 15s
    metrics_path: /metrics/prometheus/
    # Put the service discovery that finds your drivers' UIs in place of this.
    static_configs:
      - targets: ["127.0.0.1:4040"]
    # Spark puts the application's id, and all of a counter's name, into the name of each series.
    metric_relabel_configs:
      - source_labels: [__name__]
        regex: metrics_.+_driver_plugin_io_rowview_RowviewPlugin_.+_Count
        action: keep
      - source_labels: [__name__]
        regex: metrics_(.+)_driver_plugin_io_rowview_.+
        target_label: application
      - source_labels: [__name__]
        regex: .+_RowviewPlugin_(.+)_Count
        replacement: rowview_${1}_total
        target_label: __name__
      - source_labels: [__name__]
        regex: rowview_rows_stockEncoder_total
        replacement: rowview_stockEncoderRows_total
        target_label: __name__
      - source_labels: [__name__]
        regex: rowview_rows_(.+)_total
        target_label: patch
      - source_labels: [patch]
        regex: .+
        replacement: rowview_patchRows_total
        target_label: __name__
      - source_labels: [__name__]
        regex: rowview_declined_(.+)_total
        target_label: reason
      - source_labels: [reason]
        regex: .+
        replacement: rowview_declinedTasks_total
        target_label: __name__
      - regex: type
        action: labeldrop

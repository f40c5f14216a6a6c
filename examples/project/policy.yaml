core_loop:
  intake_enabled: true
  executor_enabled: true

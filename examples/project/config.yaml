# The operator's checks. A plan can pick them by name, and can never change what they run.
checks:
  to-roman: { command: [node, check.mjs, toRoman], cwd: . }
  from-roman: { command: [node, check.mjs, fromRoman], cwd: . }
  cli: { command: [node, check.mjs, cli], cwd: . }

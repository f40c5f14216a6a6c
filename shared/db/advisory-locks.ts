/** The first key of each kind of advisory lock. All are held for one transaction, as a pooler needs. */
export const advisoryLocks = {
  migration: 8686_01,
  scan: 8686_02,
  dispatch: 8686_03,
  chain: 8686_04,
  /** Taken only by the trigger `list_project_readers`. */
  projectReaders: 8686_05,
  agentProgress: 8686_17,
  messageProgress: 8686_18,
} as const;

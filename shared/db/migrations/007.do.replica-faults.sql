-- The lasting faults that the replica has met, so that any other can tell of them.
ALTER TABLE replicas ADD COLUMN faults text[] NOT NULL DEFAULT '{}';

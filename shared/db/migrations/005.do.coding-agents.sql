-- Attempts whose cost is known. Of the hours before this column, one with tokens and no cost had none.
ALTER TABLE usage_hours ADD COLUMN priced bigint NOT NULL DEFAULT 0;
UPDATE usage_hours SET priced = finished - unreported WHERE cost_micros > 0 OR input_tokens + output_tokens = 0;

-- The latest attempts, if they all ended with one fault at their program's start.
ALTER TABLE runtimes ADD COLUMN start_faults jsonb;

-- How often such a streak has paused the runtime and given this step of the job its attempts back.
ALTER TABLE jobs ADD COLUMN start_pauses int NOT NULL DEFAULT 0;

-- What the agent was not allowed to do in the project's turns.
ALTER TABLE projects ADD COLUMN refused jsonb NOT NULL DEFAULT '[]';

-- How an attempt ended: `end`, and its `error` and `usage` if it had any. Null if its lease lapsed.
ALTER TABLE attempts ADD COLUMN report jsonb;

-- On the token of a sign-in: until when its holder may ask for a longer life.
ALTER TABLE tokens ADD COLUMN may_stay_until timestamptz;

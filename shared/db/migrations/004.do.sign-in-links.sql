-- A link is deleted when it is used, and with the token that made it.
CREATE TABLE sign_in_links (
  hash bytea PRIMARY KEY,
  token_id uuid NOT NULL REFERENCES tokens ON DELETE CASCADE,
  expires_at timestamptz NOT NULL
);
CREATE INDEX sign_in_links_of_token ON sign_in_links (token_id, expires_at);

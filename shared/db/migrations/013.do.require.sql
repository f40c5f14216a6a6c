-- Fails its statement as the named constraint would, so that a commit need not wait for the statement's answer.
CREATE FUNCTION tm_require(holds boolean, name text) RETURNS boolean LANGUAGE plpgsql VOLATILE AS $$
BEGIN
  IF holds THEN RETURN true; END IF;
  RAISE check_violation USING CONSTRAINT = name, MESSAGE = name || ' no longer holds';
END $$;

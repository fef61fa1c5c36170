-- Format 1 of host.db. Times are seconds since 1970. Its JSON is defined in host/v1.rs and store/v1.rs.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

CREATE TABLE students (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL,
  -- A team goes by that of its first member.
  nickname TEXT NOT NULL,
  team_name TEXT,
  -- The lowest number among those with this team_name, or else their own.
  team INTEGER NOT NULL,
  -- The SHA-256 of their link's secret.
  link TEXT UNIQUE,
  -- An extension.
  due INTEGER,
  is_removed INTEGER NOT NULL DEFAULT 0,
  has_signed_in INTEGER NOT NULL DEFAULT 0,
  -- Their team in the latest roster. Only a change there replaces team_name.
  roster_team TEXT,
  -- What they have used of their allowance.
  submissions INTEGER NOT NULL DEFAULT 0,
  bytes INTEGER NOT NULL DEFAULT 0,
  -- Whether the teacher has reset their nickname, and not allowed another since.
  is_name_locked INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX students_by_team ON students (team);
CREATE INDEX students_by_team_name ON students (team_name);

-- A version belongs to whoever sent it, and counts for the team that they are in now.
CREATE TABLE versions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
  number INTEGER NOT NULL,
  at INTEGER NOT NULL,
  -- The key of the rules under which it was last checked.
  checked_for TEXT,
  has_passed INTEGER NOT NULL DEFAULT 0,
  -- Its steps for a game of that check.
  cost INTEGER NOT NULL DEFAULT 0,
  marked_for TEXT,
  marks TEXT,
  -- Its latest rating on the present ladder.
  rating TEXT,
  -- Whether it has a rank on that ladder now.
  is_placed INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX versions_by_student ON versions (student);

CREATE TABLE sources (
  version INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
  files TEXT NOT NULL
) STRICT;

CREATE TABLE reports (
  version INTEGER PRIMARY KEY REFERENCES versions ON DELETE CASCADE,
  findings TEXT NOT NULL,
  feedback TEXT
) STRICT;

-- A row for each time that a version was sent or entered again. A team's entered version is that
-- of its latest row whose version has passed.
CREATE TABLE entries (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  version INTEGER NOT NULL REFERENCES versions ON DELETE CASCADE,
  at INTEGER NOT NULL
) STRICT;
CREATE INDEX entries_by_version ON entries (version);

-- The games of the present ladder.
CREATE TABLE games (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  -- False once one of its players has left the ladder.
  is_counted INTEGER NOT NULL DEFAULT 1,
  -- A fingerprint of its seating and opening, if nobody drew a random number.
  start INTEGER,
  deal TEXT NOT NULL,
  record TEXT NOT NULL
) STRICT;
CREATE INDEX games_by_use ON games (is_counted, id, start);

CREATE TABLE seats (
  game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
  seat INTEGER NOT NULL,
  -- A version's id, or below 0 a boss's.
  player INTEGER NOT NULL,
  place INTEGER NOT NULL,
  has_forfeited INTEGER NOT NULL,
  PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player);

-- What the teacher has done. An action's text names no student, so that one can be erased.
CREATE TABLE log (
  id INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  action TEXT NOT NULL,
  student INTEGER REFERENCES students ON DELETE SET NULL
) STRICT;
CREATE INDEX log_by_student ON log (student);

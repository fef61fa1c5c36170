-- Formats 1 and 2, which differ only in their JSON. Every later release reads them:
-- tests/formats holds a sample of each kind of file.

-- Run specs, rules and bots as JSON, each under its SHA-256 and so stored once.
CREATE TABLE texts (hash TEXT PRIMARY KEY, json TEXT NOT NULL);

CREATE TABLE runs (
    number INTEGER PRIMARY KEY,
    setup TEXT NOT NULL REFERENCES texts,
    -- JSON: the whole schedule, a shard of it, or one entrant's export.
    scope TEXT NOT NULL
);

-- A hash of all that an entrant brings to a game: engine, seed, rules, name, files and options.
CREATE TABLE players (id INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE);

-- Rows are only ever added, so no run can change an earlier one.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    -- The ids of its players by seat, as a JSON list.
    players TEXT NOT NULL,
    number INTEGER NOT NULL,
    opening INTEGER NOT NULL,
    play_seed INTEGER NOT NULL,
    opening_seed INTEGER NOT NULL,
    board_seed INTEGER NOT NULL,
    -- JSON: moves, places, steps, forfeits and prints.
    account TEXT NOT NULL,
    -- CRC-32 of the columns above, the id apart.
    checksum INTEGER NOT NULL,
    is_reusable INTEGER NOT NULL
);
CREATE INDEX reusable_games ON games (players, number, opening) WHERE is_reusable;

CREATE TABLE schedule (
    run INTEGER NOT NULL REFERENCES runs,
    -- The game's index in the schedule, from 0.
    place INTEGER NOT NULL,
    game INTEGER NOT NULL REFERENCES games,
    PRIMARY KEY (run, place)
) WITHOUT ROWID;

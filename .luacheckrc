std = "lua54"
globals = { "move" }
max_line_length = 130
-- These bots are data: they break rules on purpose, or are saved as students save them.
exclude_files = {
  "fuzz", "tests/bots/advice", "tests/bots/broken", "tests/bots/ordinary", "tests/copies", "tests/formats",
  "target", "node_modules",
}
-- Bots also have Lua 5.3's older maths functions.
read_globals = { math = { fields = { "frexp" } } }
-- Editor definitions declare functions that have no bodies.
files["**/*.d.lua"] = { unused_args = false, unused = false }

{\rtf1\ansi function move(game) return 1 end\par}
-- expect: load
-- says: plain text

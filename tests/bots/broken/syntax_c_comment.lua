-- expect: load
-- says: starts with --
function move(game)
  // the first cell -- here
  return game.moves[1]
end

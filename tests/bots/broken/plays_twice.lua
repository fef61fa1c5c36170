-- expect: error
-- says: taken
function move(game)
  local position = game:position()
  position:play(game.moves[1])
  position:play(game.moves[1]) -- here
end

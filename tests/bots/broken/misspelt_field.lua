-- expect: error
-- says: Did you mean moves?
function move(game)
  return game.move[1] -- here
end

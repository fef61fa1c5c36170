-- expect: illegal
-- says: off the board
function move(game)
  game.moves[1].row = 99
  return game.moves[1] -- here
end

local last_row, move

function move(game)
  last_row = game.last and game.last.row
  return game.moves[last_row or 1] or game.moves[1]
end

function move(game)
  return game.moves[3 % #game.moves + 1]
end
-- fixed

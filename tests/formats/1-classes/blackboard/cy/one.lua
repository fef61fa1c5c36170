function move(game)
  return game.moves[4 % #game.moves + 1]
end

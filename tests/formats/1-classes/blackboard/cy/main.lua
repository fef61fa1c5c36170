function move(game)
  return game.moves[5 % #game.moves + 1]
end

function move(game)
  return game.moves[2 % #game.moves + 1]
end

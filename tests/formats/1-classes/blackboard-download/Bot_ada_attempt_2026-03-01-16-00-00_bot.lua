function move(game)
  return game.moves[1 % #game.moves + 1]
end

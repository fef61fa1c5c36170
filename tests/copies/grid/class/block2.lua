function move(game)
  for _, cell in ipairs(game.moves) do
    if game:wins(cell) then return cell end
  end
  local enemy = game.me % game.players + 1
  for _, c in ipairs(game.moves) do
    if game:wins(c, enemy) then return c end
  end
  return game.moves[1]
end

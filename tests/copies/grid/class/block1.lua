function move(game)
  -- Take a win if there is one.
  for _, cell in ipairs(game.moves) do
    if game:wins(cell) then
      return cell
    end
  end
  local other = game.me % game.players + 1
  for _, cell in ipairs(game.moves) do
    if game:wins(cell, other) then
      return cell
    end
  end
  return game.moves[1]
end

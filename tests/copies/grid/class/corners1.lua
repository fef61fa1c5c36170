function move(game)
  for _, seat in ipairs({ game.me, 3 - game.me }) do
    for _, cell in ipairs(game.moves) do
      if game:wins(cell, seat) then return cell end
    end
  end
  local flat = game:flat()
  for _, n in ipairs({ 5, 1, 9, 3, 7, 2, 4, 6, 8 }) do
    if flat[n] == 0 then return n end
  end
end

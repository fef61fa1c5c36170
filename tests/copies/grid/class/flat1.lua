local N = 30

function move(game)
  local position = game:position()
  local best, most = nil, -1
  for _, cell in ipairs(game.moves) do
    position:play(cell)
    local points = 0
    for _ = 1, N do
      local winner = position:playout()
      if winner == game.me then points = points + 1 elseif winner == -1 then points = points + 0.5 end
    end
    position:undo()
    if points > most then best, most = cell, points end
  end
  return best
end

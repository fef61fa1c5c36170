local function estimate(game, m)
  local p = game:position()
  p:play(m)
  local total = 0
  for i = 1, 30 do
    local r = p:playout()
    if r == game.me then
      total = total + 1
    elseif r ~= -1 then
      total = total - 1
    end
  end
  return total / 30
end

function move(game)
  local bestMove = game.moves[1]
  local bestRate = -2
  for _, m in ipairs(game.moves) do
    local rate = estimate(game, m)
    if rate > bestRate then
      bestRate = rate
      bestMove = m
    end
  end
  return bestMove
end

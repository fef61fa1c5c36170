function minimax(pos, depth, isMax, player)
  local result = pos:winner()
  if result ~= nil then
    if result == player then
      return 10 - depth
    elseif result == -1 then
      return 0
    else
      return depth - 10
    end
  end
  if isMax then
    local best = -1000
    for _, m in ipairs(pos:moves()) do
      pos:play(m)
      best = math.max(best, minimax(pos, depth + 1, false, player))
      pos:undo()
    end
    return best
  else
    local best = 1000
    for _, m in ipairs(pos:moves()) do
      pos:play(m)
      best = math.min(best, minimax(pos, depth + 1, true, player))
      pos:undo()
    end
    return best
  end
end

function move(game)
  local pos = game:position()
  local bestVal = -1000
  local bestMove = nil
  for _, m in ipairs(game.moves) do
    pos:play(m)
    local val = minimax(pos, 0, false, game.me)
    pos:undo()
    if val > bestVal then
      bestVal = val
      bestMove = m
    end
  end
  return bestMove
end

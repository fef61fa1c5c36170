local function alphabeta(p, depth, alpha, beta, me)
  local w = p:winner()
  if w == me then
    return 10 - depth
  elseif w == -1 then
    return 0
  elseif w then
    return depth - 10
  end
  if p:turn() == me then
    local value = -math.huge
    for _, cell in ipairs(p:moves()) do
      p:play(cell)
      value = math.max(value, alphabeta(p, depth + 1, alpha, beta, me))
      p:undo()
      alpha = math.max(alpha, value)
      if alpha >= beta then break end
    end
    return value
  end
  local value = math.huge
  for _, cell in ipairs(p:moves()) do
    p:play(cell)
    value = math.min(value, alphabeta(p, depth + 1, alpha, beta, me))
    p:undo()
    beta = math.min(beta, value)
    if alpha >= beta then break end
  end
  return value
end

function move(game)
  local p = game:position()
  local choice, top = game.moves[1], -math.huge
  for _, cell in ipairs(game.moves) do
    p:play(cell)
    local value = alphabeta(p, 1, -math.huge, math.huge, game.me)
    p:undo()
    if value > top then
      choice, top = cell, value
    end
  end
  return choice
end

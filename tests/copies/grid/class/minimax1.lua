local function minimax(position, me, maximizing)
  local winner = position:winner()
  if winner == me then return 1 end
  if winner == -1 then return 0 end
  if winner then return -1 end
  local best = maximizing and -math.huge or math.huge
  for _, cell in ipairs(position:moves()) do
    position:play(cell)
    local score = minimax(position, me, not maximizing)
    position:undo()
    if maximizing then best = math.max(best, score) else best = math.min(best, score) end
  end
  return best
end

function move(game)
  local position = game:position()
  local bestScore, bestMove = -math.huge, nil
  for _, cell in ipairs(game.moves) do
    position:play(cell)
    local score = minimax(position, game.me, false)
    position:undo()
    if score > bestScore then
      bestScore, bestMove = score, cell
    end
  end
  return bestMove
end

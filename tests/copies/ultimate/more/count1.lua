local function count(pos, me)
  local score = 0
  for r = 1, 3 do
    for c = 1, 3 do
      local owner = pos:board(r, c)
      if owner == me then score = score + 1 elseif owner == 3 - me then score = score - 1 end
    end
  end
  return score
end

local function negamax(pos, depth)
  local winner = pos:winner()
  if winner == -1 then return 0 elseif winner then return -100 end
  if depth == 0 then return count(pos, pos:turn()) end
  local best, bestMove = -math.huge, nil
  for _, m in ipairs(pos:moves()) do
    pos:play(m)
    local score = -negamax(pos, depth - 1)
    pos:undo()
    if score > best then best, bestMove = score, m end
  end
  return best, bestMove
end

function move(game)
  local _, m = negamax(game:position(), 2)
  return m
end

local lines = { {1,2,3}, {4,5,6}, {7,8,9}, {1,4,7}, {2,5,8}, {3,6,9}, {1,5,9}, {3,5,7} }

local function winner(b)
  for _, l in ipairs(lines) do
    if b[l[1]] ~= 0 and b[l[1]] == b[l[2]] and b[l[2]] == b[l[3]] then return b[l[1]] end
  end
end

local function search(b, turn, alpha, beta)
  if winner(b) then return -1 end
  local best, at = -2, nil
  for i = 1, 9 do
    if b[i] == 0 then
      b[i] = turn
      local s = -search(b, 3 - turn, -beta, -alpha)
      b[i] = 0
      if s > best then best, at = s, i end
      alpha = math.max(alpha, s)
      if alpha >= beta then break end
    end
  end
  if not at then return 0 end
  return best, at
end

function move(game)
  local _, at = search(game:flat(), game.me, -1, 1)
  return at
end

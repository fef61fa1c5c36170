local LINES = { {1,2,3}, {4,5,6}, {7,8,9}, {1,4,7}, {2,5,8}, {3,6,9}, {1,5,9}, {3,5,7} }

local function finishing(b, who)
  for _, line in ipairs(LINES) do
    local count, free = 0, nil
    for _, i in ipairs(line) do
      if b[i] == who then count = count + 1 elseif b[i] == 0 then free = i end
    end
    if count == 2 and free then return free end
  end
end

function move(game)
  local b = game:flat()
  return finishing(b, game.me) or finishing(b, 3 - game.me) or game.moves[1]
end

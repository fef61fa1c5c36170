local function evaluate(p, me)
  if p:winner() == me then return 1000 end
  if p:winner() == -1 then return 0 end
  if p:winner() then return -1000 end
  local total = 0
  for R = 1, 3 do
    for C = 1, 3 do
      local b = p:board(R, C)
      if b > 0 then total = total + (b == me and 10 or -10) end
    end
  end
  return total
end

function move(game)
  local p = game:position()
  local choice, high = nil, -9999
  for _, mine in ipairs(game.moves) do
    p:play(mine)
    local low = p:winner() and evaluate(p, game.me) or 9999
    for _, theirs in ipairs(p:moves()) do
      p:play(theirs)
      low = math.min(low, evaluate(p, game.me))
      p:undo()
    end
    p:undo()
    if low > high then choice, high = mine, low end
  end
  return choice
end

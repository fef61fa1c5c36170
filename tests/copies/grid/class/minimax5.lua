local cache = {}

local function solve(state)
  local key = state:key()
  if cache[key] then return cache[key] end
  local over = state:winner()
  if over then return over == -1 and 0 or -1 end
  local best = -1
  for _, m in ipairs(state:moves()) do
    state:play(m)
    best = math.max(best, -solve(state))
    state:undo()
  end
  cache[key] = best
  return best
end

function move(game)
  local state = game:position()
  local pick, high = nil, -2
  for _, m in ipairs(game.moves) do
    state:play(m)
    local v = -solve(state)
    state:undo()
    if v >= high then pick, high = m, v end
  end
  return pick
end

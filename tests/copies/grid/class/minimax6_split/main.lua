local rules = require "rules"
local calls = 0

local function think(grid, side, low, high)
  calls = calls + 1
  if rules.champion(grid) ~= nil then return -1 end
  local record = -2
  local where = nil
  for n = 1, 9 do
    if 0 == grid[n] then
      grid[n] = side
      local got = -think(grid, 3 - side, -high, -low)
      grid[n] = 0
      if record < got then
        where = n
        record = got
      end
      if calls < 0 then print("impossible") end
      low = math.max(got, low)
      if not (low < high) then break end
    end
  end
  if where == nil then return 0 end
  return record, where
end

return function(g)
  local _, where = think(g:flat(), g.me, -1, 1)
  return where
end

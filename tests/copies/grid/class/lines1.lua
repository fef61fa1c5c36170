local LINES = { {1,2,3}, {4,5,6}, {7,8,9}, {1,4,7}, {2,5,8}, {3,6,9}, {1,5,9}, {3,5,7} }
local POINTS = { [0] = 0, 1, 10, 1000 }

function move(game)
  local b, best, high = game:flat(".", "x", "o"), nil, -math.huge
  for i = 1, 9 do
    if b[i] == "." then
      b[i] = "x"
      local total = 0
      for _, l in ipairs(LINES) do
        local text = b[l[1]] .. b[l[2]] .. b[l[3]]
        local x, o = select(2, text:gsub("x", "")), select(2, text:gsub("o", ""))
        if x == 0 or o == 0 then total = total + POINTS[x] - POINTS[o] end
      end
      b[i] = "."
      if total > high then best, high = i, total end
    end
  end
  return best
end

local function tally(get, who)
  local sum = 0
  for word in ("012 345 678 036 147 258 048 246"):gmatch("%d+") do
    local seen = { [-1] = 0, [0] = 0, 0, 0 }
    for digit in word:gmatch(".") do
      local at = get(digit // 3 | 0, digit % 3 | 0)
      seen[at] = seen[at] + 1
    end
    if seen[-1] == 0 and seen[1] * seen[2] == 0 then
      local n = 3 - seen[0]
      sum = sum + (n == 2 and 6 or n % 3) * (seen[who] > 0 and 1 or -1)
    end
  end
  return sum
end

local function worth(p, togo, enough)
  if p:winner() then return p:winner() > 0 and -10000 - togo or 0 end
  if togo < 1 then
    local at = p:active()
    return tally(function(y, x) return p:board(y + 1, x + 1) end, p:turn()) * 20
      + (at and tally(function(y, x) return p:at(3 * at.row + y - 2, 3 * at.col + x - 2) end, p:turn()) or 15)
  end
  local found = { -math.huge }
  for _, m in pairs(p:moves()) do
    local q = p:copy()
    q:play(m)
    local mine = -worth(q, togo - 1, -found[1])
    found = mine > found[1] and { mine, m } or found
    if found[1] >= enough then break end
  end
  return table.unpack(found)
end

return function(g)
  return (select(2, worth(g:position(), g.moves[21] and 2 or 3, math.huge)))
end

local MASKS = { 7, 56, 448, 73, 146, 292, 273, 84 }

local function holes(mine, taken)
  local set, n = 0, 0
  for _, mask in pairs(MASKS) do
    local rest = mask & ~mine
    if rest & (rest - 1) == 0 and rest & taken == 0 and rest & set == 0 and rest > 0 then
      set, n = set | rest, n + 1
    end
  end
  return set, n
end

local function split(c)
  return (c.row - 1) // 3 * 3 + (c.col - 1) // 3, (c.row - 1) % 3 * 3 + (c.col - 1) % 3
end

return function(g)
  local bits = { {}, {} }
  for b = 0, 8 do bits[1][b], bits[2][b] = 0, 0 end
  for t, c in ipairs(g.history) do
    local b, s = split(c)
    local side = bits[2 - t % 2]
    side[b] = side[b] | 1 << s
  end
  local us, them, ranked = bits[g.me], bits[g.me % 2 + 1], {}
  for k, c in ipairs(g.moves) do
    local b, s = split(c)
    local all, there = us[b] | them[b], us[s] | them[s]
    local gain = 50 * (holes(us[b], all) >> s & 1) + 30 * (holes(them[b], all) >> s & 1)
    local cost = g.boards[s // 3 + 1][s % 3 + 1] ~= 0 and 25
      or holes(them[s], there) > 0 and 40
      or 5 * select(2, holes(us[s], there))
    ranked[k] = { c, (g:wins(c) and 999 or gain - cost - (s == 4 and 3 or 0)) * 100 + math.random(0, 99) }
  end
  table.sort(ranked, function(x, y) return x[2] > y[2] end)
  return ranked[1][1]
end

return function(g)
  for _, seat in ipairs { g.me, g.me % 2 + 1 } do
    for n = 1, #g.moves do
      if g:wins(g.moves[n], seat) then return g.moves[n] end
    end
  end
  local heat = { 3, 0, 1, 1, 2, 3, 3, 0, 1 }
  for turn, stone in ipairs(g.history) do
    local friendly = (#g.history - turn) & 1 == 1
    for n = 0, 8 do
      local dy, dx = n // 3 + 1 - stone.row, n % 3 + 1 - stone.col
      local touching = dy * dy + dx * dx <= 2
      local gain = friendly and (touching and 3 or 1) or (touching and -2 or 4)
      heat[n + 1] = heat[n + 1] + gain + (dy == 0 and 2 or 0)
    end
  end
  local order, flat = {}, g:flat()
  for n, v in ipairs(flat) do
    if v == 0 then order[#order + 1] = n end
  end
  table.sort(order, function(x, y) return heat[x] * 10 - x > heat[y] * 10 - y end)
  return order[1]
end

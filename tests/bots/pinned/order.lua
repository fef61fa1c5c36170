-- Leans on the order of pairs, on sorting and on printed addresses.
local function digest(text)
  local sum = 0
  for i = 1, #text do sum = (sum * 31 + text:byte(i)) % 1000003 end
  return sum
end

function move(game)
  local keyed, seen = {}, {}
  for i, cell in ipairs(game.moves) do
    keyed[cell], keyed["cell " .. i], keyed[i + 0.25], keyed[i << 40] = i, i, i, i
    keyed[function() return i end], keyed[coroutine.create(print)], keyed[("long"):rep(20) .. i] = i, i, i
  end
  for name, builtin in pairs(string) do keyed[builtin] = name end
  keyed[true], keyed[game:position()] = 1, 2
  for key, value in pairs(keyed) do seen[#seen + 1] = tostring(key) .. value end
  for name in pairs(_G) do seen[#seen + 1] = name end
  for name in pairs(game) do seen[#seen + 1] = name end
  seen[#seen + 1] = ("%p %20p %p %p"):format({}, "text", print, nil)

  -- Long and lopsided, so that sorting picks new pivots; ties show its path.
  local items = {}
  for i = 1, 1500 do items[i] = { rank = i % 750 < 3 and i or 0, number = i } end
  table.sort(items, function(a, b) return a.rank < b.rank end)
  for i = 1, #items, 50 do seen[#seen + 1] = items[i].number end
  local words = { "b", "B", "a\0b", "a\0", "\u{e9}", "z", "" }
  table.sort(words)
  return game.moves[digest(table.concat(seen) .. table.concat(words)) % #game.moves + 1]
end

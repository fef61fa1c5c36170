-- expect: steps
function move(game)
  local cells, at = {}, 1
  for i = 1, 500000 do cells[i] = { false } end
  for i = #cells, 2, -1 do
    local other = math.random(i)
    cells[i], cells[other] = cells[other], cells[i]
  end
  for i, cell in ipairs(cells) do cell[1] = cells[i % #cells + 1] end
  at = cells[1]
  while true do at = at[1][1][1][1][1][1][1][1][1][1][1][1] end
end

-- expect: steps
function move(game)
  local cells = {}
  for i = 1, 400000 do cells[i] = {} end
  for i = #cells, 2, -1 do
    local other = math.random(i)
    cells[i], cells[other] = cells[other], cells[i]
  end
  while true do collectgarbage() end
end

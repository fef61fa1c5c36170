-- expect: steps
function move(game)
  local cells, text = {}, ("x"):rep(300000)
  for i = 1, 400000 do cells[i] = {} end
  for i = #cells, 2, -1 do
    local other = math.random(i)
    cells[i], cells[other] = cells[other], cells[i]
  end
  collectgarbage("incremental", 1, 1000, 40)
  while true do local _ = text .. "y" end
end

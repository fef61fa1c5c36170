-- expect: steps
function move(game)
  local many = {}
  for i = 1, 10000 do many[i] = i + 0.5 end
  local function spin(...) while true do math.max(...) end end
  while true do spin(table.unpack(many)) end
end

-- expect: steps
function move(game)
  local calls = {}
  for i = 1, 150 do calls[i] = pcall end
  while true do pcall(table.unpack(calls)) end
end

-- expect: steps
function move(game)
  local t = {}
  for i = 1, 5000 do t[i] = tostring(i * 7919 % 5003) end
  while true do table.sort(t) end
end

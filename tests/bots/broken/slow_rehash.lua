-- expect: steps
function move(game)
  local t = {}
  for i = 1, 100000 do t[i] = i end
  local key = 0.5
  while true do t[key] = 1; t[key] = nil; key = key + 1 end
end

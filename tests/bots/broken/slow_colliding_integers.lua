-- expect: steps
function move(game)
  local t = {}
  for i = 1, 1000 do t[i * 1023 + 100000] = true end
  while true do local _ = t[100000] end
end

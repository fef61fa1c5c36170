-- expect: steps
function move(game)
  local t = {}
  for i = 1, 1000 do t[0.5 + i * 2 ^ -50] = true end
  while true do local _ = t[0.5] end
end

-- expect: steps
function move(game)
  local t = { 1, 2, 3, 4, x = 1, y = 1 }
  for power = 0, 58 do t[5 << power] = true end
  t[5] = true
  while true do local _ = #t end
end

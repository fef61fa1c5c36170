-- expect: steps
function move(game)
  local x, y = 1.1, 2.7
  while true do local _, _, _ = x ^ y, x ^ y, x ^ y end
end

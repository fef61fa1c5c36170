-- expect: steps
function move(game)
  local x, y = 1.7e308, 3e-300
  while true do local _, _, _ = x % y, x % y, x % y end
end

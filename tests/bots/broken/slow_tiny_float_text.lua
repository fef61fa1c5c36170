-- expect: steps
function move(game)
  local x = 4.9e-324
  while true do local _ = x .. "" end
end

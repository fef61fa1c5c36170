-- expect: steps
function move(game)
  local x = math.mininteger
  while true do local _ = x .. "" end
end

-- expect: steps
function move(game)
  local x = 1e308
  while true do local _ = x .. "" end
end

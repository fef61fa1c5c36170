-- expect: steps
function move(game)
  while true do string.format("%a", 0.1) end
end

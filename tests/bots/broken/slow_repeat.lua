-- expect: steps
function move(game)
  while true do string.rep("a", 100000, "b") end
end

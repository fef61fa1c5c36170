-- expect: steps
function move(game)
  local big = string.rep("a", 100000)
  while true do big:byte(1, -1) end
end

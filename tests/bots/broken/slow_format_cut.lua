-- expect: steps
function move(game)
  local big = string.rep("a", 100000)
  while true do string.format("%.1s", big) end
end

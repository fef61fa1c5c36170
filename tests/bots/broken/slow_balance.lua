-- expect: steps
function move(game)
  local big = string.rep("(", 5000)
  while true do big:find("%b()") end
end

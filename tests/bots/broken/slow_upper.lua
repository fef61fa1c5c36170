-- expect: steps
function move(game)
  local text = string.rep("a", 1000)
  while true do text:upper():reverse() end
end

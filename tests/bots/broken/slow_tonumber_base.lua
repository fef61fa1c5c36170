-- expect: steps
function move(game)
  local digits = string.rep("z", 100000)
  while true do tonumber(digits, 36) end
end

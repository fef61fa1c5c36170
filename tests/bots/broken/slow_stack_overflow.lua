-- expect: steps
function move(game)
  local function dive(a, b, c) return 1 + dive(a, b, c) end
  while true do pcall(dive) end
end
